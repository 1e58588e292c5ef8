#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Maniple
{
    /// <summary>A call that the engine refused. The battle is as it was before the call.</summary>
    public sealed class ManipleException : Exception
    {
        private ManipleException(Status status, string message) : base(message) => Status = status;

        /// <summary>What sort of error it is.</summary>
        public Status Status { get; }

        internal static unsafe void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new ManipleException(status, Marshal.PtrToStringUTF8((IntPtr)Native.maniple_last_error()));
            }
        }
    }
}
