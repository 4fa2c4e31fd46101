using System.IO;

namespace HandCue.Transport
{
    /// <summary>One end will not talk to the other. The message is for the user, with the remedy.</summary>
    sealed class RefusalException : IOException
    {
        public RefusalException(string message) : base(message) { }
    }
}
