#nullable enable
using System;
using System.Text;
using static Maniple.ManipleException;

namespace Maniple
{
    /// <summary>
    /// A validated rule set, which any number of battles can share. Look its ids up once, and keep them.
    /// </summary>
    public sealed unsafe class Rules : IDisposable
    {
        private RawRules* handle;

        internal Rules(RawRules* handle) => this.handle = handle;

        internal RawRules* Handle => handle != null ? handle : throw new ObjectDisposedException(nameof(Rules));

        /// <summary>The ticks in a second.</summary>
        public uint TickRate
        {
            get
            {
                uint rate;
                Check(Native.maniple_rules_tick_rate(Handle, &rate));
                return rate;
            }
        }

        /// <summary>A hash of all that has a bearing on a fight. Lockstep peers must agree on it.</summary>
        public ulong Fingerprint
        {
            get
            {
                ulong fingerprint;
                Check(Native.maniple_rules_fingerprint(Handle, &fingerprint));
                return fingerprint;
            }
        }

        /// <summary>Loads the text of a TOML file. The exception lists every problem, with its line.</summary>
        public static Rules FromToml(string toml)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(toml);
            RawRules* rules;
            fixed (byte* text = bytes) Check(Native.maniple_rules_from_toml(text, (nuint)bytes.Length, &rules));
            return new Rules(rules);
        }

        /// <summary>Loads a file on disk, and the files that it lists under <c>include</c>.</summary>
        public static Rules FromFile(string path)
        {
            RawRules* rules;
            fixed (byte* text = Utf8.Name(path, default)) Check(Native.maniple_rules_from_file(text, &rules));
            return new Rules(rules);
        }

        /// <summary>The kind of unit of a name.</summary>
        public KindId Kind(string name) => (KindId)Find(Sort.Kind, name);

        /// <summary>The faction of a name.</summary>
        public FactionId Faction(string name) => (FactionId)Find(Sort.Faction, name);

        /// <summary>The buff of a name.</summary>
        public BuffId Buff(string name) => (BuffId)Find(Sort.Buff, name);

        /// <summary>The item of a name.</summary>
        public ItemId Item(string name) => (ItemId)Find(Sort.Item, name);

        /// <summary>The upgrade of a name.</summary>
        public UpgradeId Upgrade(string name) => (UpgradeId)Find(Sort.Upgrade, name);

        /// <summary>The named effect of a name.</summary>
        public EffectId Effect(string name) => (EffectId)Find(Sort.Effect, name);

        /// <summary>The stat or attribute of a name.</summary>
        public StatId Stat(string name) => (StatId)Find(Sort.Stat, name);

        /// <summary>The pool of a name.</summary>
        public PoolId Pool(string name) => (PoolId)Find(Sort.Pool, name);

        /// <summary>The tag of a name.</summary>
        public TagId Tag(string name) => (TagId)Find(Sort.Tag, name);

        /// <summary>The damage type of a name.</summary>
        public DamageTypeId DamageType(string name) => (DamageTypeId)Find(Sort.DamageType, name);

        /// <summary>The attack type of a name.</summary>
        public AttackTypeId AttackType(string name) => (AttackTypeId)Find(Sort.AttackType, name);

        /// <summary>The armor type of a name.</summary>
        public ArmorTypeId ArmorType(string name) => (ArmorTypeId)Find(Sort.ArmorType, name);

        /// <summary>The ability of a name.</summary>
        public AbilityId Ability(string name) => (AbilityId)Find(Sort.Ability, name);

        /// <summary>The custom effect of a name.</summary>
        public CustomEffectId CustomEffect(string name) => (CustomEffectId)Find(Sort.CustomEffect, name);

        /// <summary>The resource of a name.</summary>
        public ResourceId Resource(string name) => (ResourceId)Find(Sort.Resource, name);

        /// <summary>How many definitions there are of a sort. Their ids run from 0.</summary>
        public int Count(Sort sort)
        {
            nuint count;
            Check(Native.maniple_rules_count(Handle, sort, &count));
            return (int)count;
        }

        /// <summary>What a user interface shows of a definition.</summary>
        public (string Name, string DisplayName, string Description) Info(Sort sort, ushort id)
        {
            RawInfo info;
            Check(Native.maniple_rules_info(Handle, sort, id, &info));
            return (Utf8.Read(info.Name), Utf8.Read(info.DisplayName), Utf8.Read(info.Description));
        }

        /// <summary>Frees the rules. Battles keep the ones that they run by.</summary>
        public void Dispose()
        {
            Check(Native.maniple_rules_free(handle));
            handle = null;
        }

        private ushort Find(Sort sort, string name)
        {
            ushort id;
            fixed (byte* text = Utf8.Name(name, stackalloc byte[Utf8.NameBytes]))
            {
                Check(Native.maniple_rules_find(Handle, sort, text, &id));
            }
            return id;
        }
    }
}
