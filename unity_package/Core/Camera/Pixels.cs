namespace HandCue
{
    /// <summary>A picture before it is encoded: four bytes to a pixel, and the bottom row first, as Unity reads and encodes them.</summary>
    public sealed class Pixels
    {
        public uint[] values { get; private set; } = new uint[0];

        public int width { get; private set; }

        public int height { get; private set; }

        /// <summary>Sets the size, leaving the values undefined. It allocates only when their number changes.</summary>
        public void Resize(int newWidth, int newHeight)
        {
            (width, height) = (newWidth, newHeight);
            if (values.Length != width * height)
                values = new uint[width * height];
        }

        /// <summary>Becomes another picture, first flipped top to bottom if asked, then turned clockwise.</summary>
        public void CopyFrom(Pixels other, bool flip, int quarterTurns)
        {
            var turns = quarterTurns & 3;
            Resize(turns % 2 == 0 ? other.width : other.height, turns % 2 == 0 ? other.height : other.width);
            for (var y = 0; y < height; y++)
            {
                for (var x = 0; x < width; x++)
                {
                    var (column, row) = turns switch
                    {
                        0 => (x, y),
                        1 => (height - 1 - y, x),
                        2 => (width - 1 - x, height - 1 - y),
                        _ => (y, width - 1 - x),
                    };
                    values[y * width + x] = other.values[(flip ? other.height - 1 - row : row) * other.width + column];
                }
            }
        }
    }
}
