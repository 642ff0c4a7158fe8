// Entity, the interfaces that give a component its kind, and the classes that a system derives from.

using System;
using Colossal.Serialization.Entities;

namespace Unity.Entities
{
    public interface IQueryTypeParameter { }
    public interface IComponentData : IQueryTypeParameter { }
    public interface IBufferElementData { }
    public interface ISharedComponentData : IQueryTypeParameter { }
    public interface ICleanupComponentData : IComponentData { }
    public interface ICleanupBufferElementData : IBufferElementData { }
    public interface ICleanupSharedComponentData : ISharedComponentData { }
    public interface IEnableableComponent { }

    public abstract class ComponentSystemBase
    {
        public bool Enabled { get; set; } = true;
        internal void Create() => OnCreate();
        protected virtual void OnCreate() { }
        protected virtual void OnStartRunning() { }
        protected virtual void OnStopRunning() { }
        protected virtual void OnDestroy() { }
    }

    public abstract class SystemBase : ComponentSystemBase
    {
        protected Jobs.JobHandle Dependency { get; set; }
        protected void CompleteDependency() { }
        protected virtual void OnUpdate() { }
    }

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

namespace Unity.Jobs
{
    /// <summary>No job runs here, so there is never one to wait for.</summary>
    public struct JobHandle
    {
        public bool IsCompleted => true;
        public void Complete() { }
        public static JobHandle CombineDependencies(params JobHandle[] handles) => default(JobHandle);
    }
}

namespace Game
{
    public abstract class GameSystemBase : Unity.Entities.SystemBase
    {
        protected virtual void OnGameLoaded(Context context) { }
    }
}

namespace Game.UI
{
    public abstract class UISystemBase : GameSystemBase { }
}

namespace Game.Serialization
{
    public interface IPreSerialize { void PreSerialize(Context context); }
    public interface IPreDeserialize { void PreDeserialize(Context context); }
    public interface IPostDeserialize { void PostDeserialize(Context context); }
}
