namespace HandCue
{
    /// <summary>Where frames come from: a headset, a recording, a simulator or a tracker of your own.</summary>
    public interface IHandSource
    {
        /// <summary>Fills in the next frame if one is due. It is called again until it returns false or has caught up.</summary>
        /// <param name="now">Seconds on the caller's clock, which the frame's time should also be on.</param>
        /// <param name="frame">The frame to overwrite. It still holds the previous one.</param>
        bool TryRead(double now, HandFrame frame);
    }
}
