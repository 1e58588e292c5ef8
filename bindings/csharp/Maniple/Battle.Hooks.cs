#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Maniple
{
    public sealed unsafe partial class Battle
    {
        // The engine holds pointers to these, so they must never be collected.
        private static readonly Callback BeforeDealing = OnBeforeDealing, BeforeTaking = OnBeforeTaking;
        private static readonly Callback AfterTaking = OnAfterTaking, AfterDealing = OnAfterDealing;
        private static readonly Callback CheckLines = OnCheckLines;

        private readonly List<GCHandle> hooks = new();
        private FireHook? fireHook;
        private ExceptionDispatchInfo? thrownByHook;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Callback(IntPtr context, void* items, nuint count);

        private delegate void Stage<THook>(THook hook, Battle battle, void* items, int count);

        /// <summary>Adds a hook, to run after those that were added before it.</summary>
        public void AddHook(DamageHook hook)
        {
            RawDamageHook raw = new()
            {
                Context = Keep(hook),
                BeforeDealing = Pointer(BeforeDealing),
                BeforeTaking = Pointer(BeforeTaking),
                AfterTaking = Pointer(AfterTaking),
                AfterDealing = Pointer(AfterDealing),
            };
            Done(Native.maniple_battle_add_hook(Changing, &raw));
        }

        /// <summary>Installs the hook for lines of fire, in place of any before it.</summary>
        public void SetFireHook(FireHook hook)
        {
            Given(hook);
            if (fireHook is null)
            {
                RawFireHook raw = new() { Context = Keep(this), Check = Pointer(CheckLines) };
                Done(Native.maniple_battle_set_fire_hook(Changing, &raw));
            }
            fireHook = hook;
        }

        /// <summary>Removes every hook, of both sorts.</summary>
        public void ClearHooks()
        {
            Done(Native.maniple_battle_clear_hooks(Changing));
            ReleaseHooks();
        }

        private static void* Pointer(Callback callback) => (void*)Marshal.GetFunctionPointerForDelegate(callback);

        [MonoPInvokeCallback(typeof(Callback))]
        private static void OnBeforeDealing(IntPtr context, void* items, nuint count) => Run<DamageHook>(
            context, items, count, static (hook, battle, first, n) => hook.BeforeDealing(battle, new(first, n)));

        [MonoPInvokeCallback(typeof(Callback))]
        private static void OnBeforeTaking(IntPtr context, void* items, nuint count) => Run<DamageHook>(
            context, items, count, static (hook, battle, first, n) => hook.BeforeTaking(battle, new(first, n)));

        [MonoPInvokeCallback(typeof(Callback))]
        private static void OnAfterTaking(IntPtr context, void* items, nuint count) => Run<DamageHook>(
            context, items, count, static (hook, battle, first, n) => hook.AfterTaking(battle, new(first, n)));

        [MonoPInvokeCallback(typeof(Callback))]
        private static void OnAfterDealing(IntPtr context, void* items, nuint count) => Run<DamageHook>(
            context, items, count, static (hook, battle, first, n) => hook.AfterDealing(battle, new(first, n)));

        [MonoPInvokeCallback(typeof(Callback))]
        private static void OnCheckLines(IntPtr context, void* items, nuint count) => Run<Battle>(
            context, items, count, static (_, battle, items, count) => battle.fireHook!(battle, new(items, count)));

        /// <summary>
        /// An exception must not unwind through the engine, so the first is kept for <see cref="Done"/>.
        /// </summary>
        private static void Run<THook>(IntPtr context, void* items, nuint count, Stage<THook> stage)
        {
            (Battle battle, object hook) = (Tuple<Battle, object>)GCHandle.FromIntPtr(context).Target;
            try
            {
                stage((THook)hook, battle, items, (int)count);
            }
            catch (Exception exception)
            {
                battle.thrownByHook ??= ExceptionDispatchInfo.Capture(exception);
            }
        }

        /// <summary>Ends a call that may have run hooks.</summary>
        /// <remarks>
        /// A hook's exception comes first, as the cause of any error, such as a replay's divergence. A busy call was
        /// made from inside a hook, so it leaves the exception to the call around it.
        /// </remarks>
        private void Done(Status status)
        {
            if (status != Status.Busy && thrownByHook is { } thrown)
            {
                thrownByHook = null;
                thrown.Throw();
            }
            ManipleException.Check(status);
        }

        private void* Keep(object hook)
        {
            GCHandle kept = GCHandle.Alloc(Tuple.Create(this, Given(hook)));
            hooks.Add(kept);
            return (void*)GCHandle.ToIntPtr(kept);
        }

        private void ReleaseHooks()
        {
            hooks.ForEach(kept => kept.Free());
            hooks.Clear();
            fireHook = null;
        }

        /// <summary>Ahead-of-time compilers, such as Unity's, know a callback by an attribute of this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
