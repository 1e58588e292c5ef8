#nullable enable
using System;
using System.Text;

namespace Maniple
{
    internal static class Utf8
    {
        /// <summary>Stack space that is enough for any usual name.</summary>
        public const int NameBytes = 128;

        /// <summary>A name with a zero byte after it, in the scratch space if it fits there.</summary>
        public static Span<byte> Name(string name, Span<byte> scratch)
        {
            if (name is null || name.Contains('\0'))
            {
                throw new ArgumentException("A name cannot be null or hold a zero character.", nameof(name));
            }
            int length = Encoding.UTF8.GetByteCount(name);
            Span<byte> bytes = length < scratch.Length ? scratch : new byte[length + 1];
            bytes[Encoding.UTF8.GetBytes(name, bytes)] = 0;
            return bytes;
        }

        public static unsafe string Read(RawText text) =>
            text.Length == 0 ? "" : Encoding.UTF8.GetString(text.Data, (int)text.Length);
    }
}
