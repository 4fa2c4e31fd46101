using System.IO;

namespace HandCue.Protocol
{
    /// <summary>The other end sent something that ZMTP, MessagePack or HandCue's protocol does not allow.</summary>
    sealed class ProtocolException : IOException
    {
        public ProtocolException(string message) : base(message) { }
    }
}
