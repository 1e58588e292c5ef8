#nullable enable
using System;

namespace Maniple
{
    /// <summary>The reused array of one call that gives bytes.</summary>
    internal sealed class Bytes
    {
        private byte[] held = Array.Empty<byte>();

        /// <summary>Copies the library's bytes, and frees them.</summary>
        public unsafe ReadOnlySpan<byte> Take(RawBytes raw)
        {
            try
            {
                int length = checked((int)raw.Length);
                if (held.Length < length)
                {
                    held = new byte[Math.Max(length, length + length / 2)];
                }
                new ReadOnlySpan<byte>(raw.Data, length).CopyTo(held);
                return held.AsSpan(0, length);
            }
            finally
            {
                ManipleException.Check(Native.maniple_bytes_free(&raw));
            }
        }

        /// <summary>For bytes that are asked for seldom, and are for keeping.</summary>
        public static byte[] ToArray(RawBytes raw)
        {
            Bytes exact = new() { held = new byte[checked((int)raw.Length)] };
            exact.Take(raw);
            return exact.held;
        }
    }
}
