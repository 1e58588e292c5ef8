#nullable enable
using System;

namespace Maniple
{
    /// <summary>Native memory that views borrow until it next changes.</summary>
    internal sealed class Lender
    {
        public long Version { get; private set; }

        public Lease Lend() => new(this);

        public void EndLeases() => Version++;
    }

    /// <summary>The right to read a lender's memory as it was at one time.</summary>
    internal readonly struct Lease
    {
        private readonly Lender? lender;
        private readonly long version;

        public Lease(Lender lender) => (this.lender, version) = (lender, lender.Version);

        public unsafe ReadOnlySpan<T> Span<T>(T* items, nuint count) where T : unmanaged => lender?.Version == version
            ? new ReadOnlySpan<T>(items, (int)count)
            : throw new InvalidOperationException("This view is out of date: ask the battle for a new one.");
    }
}
