// Unity's containers, over managed memory.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Unity.Collections
{
    public enum Allocator { Invalid, None, Temp, TempJob, Persistent }
    public enum NativeArrayOptions { UninitializedMemory, ClearMemory }

    public struct NativeArray<T> : IEnumerable<T>, IDisposable
    {
        /// <summary>A list's own, for the array that it lends.</summary>
        internal IList<T> items;
        public NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory) { items = new T[length]; }
        public NativeArray(T[] source, Allocator allocator) { items = (T[])source.Clone(); }
        public NativeArray(NativeArray<T> source, Allocator allocator) { items = source.ToArray(); }
        public bool IsCreated => items != null;
        public int Length => IsCreated ? items.Count : 0;
        public T this[int index] { get { return items[index]; } set { items[index] = value; } }
        public T[] ToArray() => items.ToArray();
        public void CopyTo(T[] target) => items.CopyTo(target, 0);
        public void CopyFrom(IEnumerable<T> source) { int at = 0; foreach (T item in source) items[at++] = item; }
        public void Dispose() { items = null; }
        public IEnumerator<T> GetEnumerator() => (items ?? new T[0]).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public struct NativeList<T> : IEnumerable<T>, IDisposable
    {
        List<T> items;
        public NativeList(Allocator allocator) { items = new List<T>(); }
        public NativeList(int capacity, Allocator allocator) : this(allocator) { }
        public bool IsCreated => items != null;
        public bool IsEmpty => !IsCreated || items.Count == 0;
        public int Length { get { return items.Count; } set { Resize(value, NativeArrayOptions.ClearMemory); } }
        public int Capacity { get { return items.Capacity; } set { } }
        public T this[int index] { get { return items[index]; } set { items[index] = value; } }
        public void Add(T item) => items.Add(item);
        public void AddNoResize(T item) => items.Add(item);
        public void AddRange(NativeArray<T> more) => items.AddRange(more);
        public bool Contains(T item) => items.Contains(item);
        public void RemoveAt(int index) => items.RemoveAt(index);
        public void ResizeUninitialized(int length) { Length = length; }
        public void Resize(int length, NativeArrayOptions options)
        {
            if (length < Length) items.RemoveRange(length, Length - length);
            else items.AddRange(new T[length - Length]);
        }
        public NativeArray<T> AsArray() => new NativeArray<T> { items = items };
        public NativeArray<T> ToArray(Allocator allocator) => new NativeArray<T>(items.ToArray(), allocator);
        public static implicit operator NativeArray<T>(NativeList<T> list) => list.AsArray();
        public void Clear() => items.Clear();
        public void Dispose() { items = null; }
        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public struct NativeQueue<T> : IDisposable
    {
        Queue<T> items;
        public NativeQueue(Allocator allocator) { items = new Queue<T>(); }
        public bool IsCreated => items != null;
        public bool IsEmpty() => !IsCreated || items.Count == 0;
        public int Count => items.Count;
        public void Enqueue(T item) => items.Enqueue(item);
        public T Dequeue() => items.Dequeue();
        public bool TryDequeue(out T item) { bool any = !IsEmpty(); item = any ? Dequeue() : default(T); return any; }
        public NativeArray<T> ToArray(Allocator allocator) => new NativeArray<T>(items.ToArray(), allocator);
        public void Clear() => items.Clear();
        public void Dispose() { items = null; }
    }

    public struct NativeReference<T> : IDisposable
    {
        T[] cell;
        public NativeReference(Allocator allocator) { cell = new T[1]; }
        public NativeReference(T value, Allocator allocator) { cell = new[] { value }; }
        public bool IsCreated => cell != null;
        public T Value { get { return cell[0]; } set { cell[0] = value; } }
        public void Dispose() { cell = null; }
    }

    public struct KVPair<TKey, TValue> { public TKey Key; public TValue Value; }

    public struct NativeHashMap<TKey, TValue> : IEnumerable<KVPair<TKey, TValue>>, IDisposable
    {
        Dictionary<TKey, TValue> items;
        public NativeHashMap(int capacity, Allocator allocator) { items = new Dictionary<TKey, TValue>(); }
        public bool IsCreated => items != null;
        public bool IsEmpty => !IsCreated || items.Count == 0;
        public int Count => items.Count;
        public int Capacity { get { return items.Count; } set { } }
        public TValue this[TKey key] { get { return items[key]; } set { items[key] = value; } }
        public void Add(TKey key, TValue value) => items.Add(key, value);
        public bool TryAdd(TKey key, TValue value) { if (ContainsKey(key)) return false; Add(key, value); return true; }
        public bool ContainsKey(TKey key) => items.ContainsKey(key);
        public bool TryGetValue(TKey key, out TValue value) => items.TryGetValue(key, out value);
        public bool Remove(TKey key) => items.Remove(key);
        public void Clear() => items.Clear();
        public void Dispose() { items = null; }
        public NativeArray<TKey> GetKeyArray(Allocator allocator) => new NativeArray<TKey>(items.Keys.ToArray(), allocator);
        public NativeArray<TValue> GetValueArray(Allocator allocator) => new NativeArray<TValue>(items.Values.ToArray(), allocator);
        public IEnumerator<KVPair<TKey, TValue>> GetEnumerator() =>
            items.Select(pair => new KVPair<TKey, TValue> { Key = pair.Key, Value = pair.Value }).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public struct NativeParallelHashMap<TKey, TValue> : IEnumerable<KVPair<TKey, TValue>>, IDisposable
    {
        Dictionary<TKey, TValue> items;
        public NativeParallelHashMap(int capacity, Allocator allocator) { items = new Dictionary<TKey, TValue>(); }
        public bool IsCreated => items != null;
        public bool IsEmpty => !IsCreated || items.Count == 0;
        public int Count() => items.Count;
        public int Capacity { get { return items.Count; } set { } }
        public TValue this[TKey key] { get { return items[key]; } set { items[key] = value; } }
        public void Add(TKey key, TValue value) => items.Add(key, value);
        public bool TryAdd(TKey key, TValue value) { if (ContainsKey(key)) return false; Add(key, value); return true; }
        public bool ContainsKey(TKey key) => items.ContainsKey(key);
        public bool TryGetValue(TKey key, out TValue value) => items.TryGetValue(key, out value);
        public bool Remove(TKey key) => items.Remove(key);
        public void Clear() => items.Clear();
        public void Dispose() { items = null; }
        public NativeArray<TKey> GetKeyArray(Allocator allocator) => new NativeArray<TKey>(items.Keys.ToArray(), allocator);
        public NativeArray<TValue> GetValueArray(Allocator allocator) => new NativeArray<TValue>(items.Values.ToArray(), allocator);
        public IEnumerator<KVPair<TKey, TValue>> GetEnumerator() =>
            items.Select(pair => new KVPair<TKey, TValue> { Key = pair.Key, Value = pair.Value }).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public struct NativeHashSet<T> : IEnumerable<T>, IDisposable
    {
        HashSet<T> items;
        public NativeHashSet(int capacity, Allocator allocator) { items = new HashSet<T>(); }
        public bool IsCreated => items != null;
        public bool IsEmpty => !IsCreated || items.Count == 0;
        public int Count => items.Count;
        public int Capacity { get { return items.Count; } set { } }
        public bool Add(T item) => items.Add(item);
        public bool Contains(T item) => items.Contains(item);
        public bool Remove(T item) => items.Remove(item);
        public void Clear() => items.Clear();
        public void Dispose() { items = null; }
        public NativeArray<T> ToNativeArray(Allocator allocator) => new NativeArray<T>(items.ToArray(), allocator);
        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public struct NativeParallelHashSet<T> : IEnumerable<T>, IDisposable
    {
        HashSet<T> items;
        public NativeParallelHashSet(int capacity, Allocator allocator) { items = new HashSet<T>(); }
        public bool IsCreated => items != null;
        public bool IsEmpty => !IsCreated || items.Count == 0;
        public int Count() => items.Count;
        public int Capacity { get { return items.Count; } set { } }
        public bool Add(T item) => items.Add(item);
        public bool Contains(T item) => items.Contains(item);
        public bool Remove(T item) => items.Remove(item);
        public void Clear() => items.Clear();
        public void Dispose() { items = null; }
        public NativeArray<T> ToNativeArray(Allocator allocator) => new NativeArray<T>(items.ToArray(), allocator);
        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}

namespace Colossal.Collections
{
    public struct NativeValue<T> : IDisposable
    {
        T[] cell;
        public NativeValue(Unity.Collections.Allocator allocator) { cell = new T[1]; }
        public bool IsCreated => cell != null;
        public T value { get { return cell[0]; } set { cell[0] = value; } }
        public void Dispose() { cell = null; }
    }
}
