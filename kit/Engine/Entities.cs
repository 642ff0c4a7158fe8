// Entity, and the interfaces that give a component its kind.

using System;

namespace Unity.Entities
{
    public interface IQueryTypeParameter { }
    public interface IComponentData : IQueryTypeParameter { }
    public interface IBufferElementData { }
    public interface ISharedComponentData : IQueryTypeParameter { }
    public interface ICleanupComponentData : IComponentData { }
    public interface ICleanupBufferElementData : IBufferElementData { }
    public interface IEnableableComponent { }

    public class InternalBufferCapacityAttribute : Attribute
    {
        public InternalBufferCapacityAttribute(int capacity) { }
    }

    public struct Entity : IEquatable<Entity>, IComparable<Entity>
    {
        public int Index, Version;
        public static Entity Null => new Entity();
        public static bool operator ==(Entity a, Entity b) => a.Equals(b);
        public static bool operator !=(Entity a, Entity b) => !a.Equals(b);
        public bool Equals(Entity other) => Index == other.Index && Version == other.Version;
        public override bool Equals(object other) => other is Entity && Equals((Entity)other);
        public override int GetHashCode() => Index;
        public int CompareTo(Entity other) => Index.CompareTo(other.Index);
        public override string ToString() => $"Entity({Index}:{Version})";
    }
}
