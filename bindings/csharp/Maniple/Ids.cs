namespace Maniple
{
    /// <summary>The id of a kind of unit.</summary>
    public enum KindId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a faction.</summary>
    public enum FactionId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a buff.</summary>
    public enum BuffId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of an item.</summary>
    public enum ItemId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of an upgrade.</summary>
    public enum UpgradeId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a named effect.</summary>
    public enum EffectId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a stat or attribute.</summary>
    public enum StatId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a pool.</summary>
    public enum PoolId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a tag.</summary>
    public enum TagId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a damage type.</summary>
    public enum DamageTypeId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of an attack type.</summary>
    public enum AttackTypeId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of an armor type.</summary>
    public enum ArmorTypeId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of an ability.</summary>
    public enum AbilityId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a custom effect.</summary>
    public enum CustomEffectId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }

    /// <summary>The id of a resource.</summary>
    public enum ResourceId : ushort
    {
        /// <summary>No id.</summary>
        None = ushort.MaxValue,
    }
}
