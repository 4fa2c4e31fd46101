namespace HandCue.Protocol
{
    /// <summary>A message from the engine, apart from its events. Keys that it lacked are null.</summary>
    struct EngineMessage
    {
        public string type;
        public int? protocol;
        public string engine;
        public string[] gestures;
        public string[] features;
        public string inspector;
        public long? ack;
        public bool dropped;
        public string code;
        public string message;
        public string name;
        public string file;
        public string summary;
        public string[] warnings;

        public static EngineMessage Error(string message) => new EngineMessage { type = "error", message = message };
    }
}
