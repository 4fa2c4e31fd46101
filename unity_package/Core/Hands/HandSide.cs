namespace HandCue
{
    /// <summary>The user's own left and right.</summary>
    public enum HandSide
    {
        /// <summary>The engine could not tell which hand it saw.</summary>
        Unknown,
        Left,
        Right,
        Both,
    }
}
