#nullable enable
using System;

namespace Maniple
{
    /// <summary>The reused array of one call that lists things. It grows until the results fit.</summary>
    internal sealed unsafe class Results<T> where T : unmanaged
    {
        private T[] held = Array.Empty<T>();

        public delegate Status Lister<TQuestion>(
            RawBattle* battle, TQuestion question, T* buffer, nuint capacity, nuint* count);

        /// <summary>A lister that captures nothing is made once, and so is no garbage.</summary>
        public ReadOnlySpan<T> Of<TQuestion>(RawBattle* battle, TQuestion question, Lister<TQuestion> list)
        {
            while (true)
            {
                T[] items = held;
                nuint count;
                fixed (T* buffer = items)
                {
                    Status status = list(battle, question, buffer, (nuint)items.Length, &count);
                    if (status != Status.BufferTooSmall)
                    {
                        ManipleException.Check(status);
                        return items.AsSpan(0, (int)count);
                    }
                }
                held = new T[count + count / 2 + 16];
            }
        }
    }
}
