// Unity's containers, over managed memory. The fixed strings do not enforce their capacity.

using System;
using System.Collections;
using System.Collections.Generic;

namespace Unity.Collections
{
    public enum Allocator { Invalid, None, Temp, TempJob, Persistent }

    public struct NativeArray<T> : IEnumerable<T>, IDisposable where T : struct
    {
        T[] items;
        public NativeArray(int length, Allocator allocator) { items = new T[length]; }
        public NativeArray(T[] source, Allocator allocator) { items = (T[])source.Clone(); }
        public bool IsCreated => items != null;
        public int Length => IsCreated ? items.Length : 0;
        public T this[int index] { get { return items[index]; } set { items[index] = value; } }
        public T[] ToArray() => (T[])items.Clone();
        public void Dispose() { items = null; }
        public IEnumerator<T> GetEnumerator() => ((IEnumerable<T>)items).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public struct NativeList<T> : IEnumerable<T>, IDisposable where T : struct
    {
        List<T> items;
        public NativeList(Allocator allocator) { items = new List<T>(); }
        public NativeList(int capacity, Allocator allocator) : this(allocator) { }
        public bool IsCreated => items != null;
        public int Length => items.Count;
        public T this[int index] { get { return items[index]; } set { items[index] = value; } }
        public void Add(T item) => items.Add(item);
        public void Clear() => items.Clear();
        public void Dispose() { items = null; }
        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public struct FixedString32Bytes
    {
        string text;
        public FixedString32Bytes(string text) { this.text = text; }
        public static implicit operator FixedString32Bytes(string text) => new FixedString32Bytes(text);
        public override string ToString() => text ?? "";
    }

    public struct FixedString64Bytes
    {
        string text;
        public FixedString64Bytes(string text) { this.text = text; }
        public static implicit operator FixedString64Bytes(string text) => new FixedString64Bytes(text);
        public override string ToString() => text ?? "";
    }

    public struct FixedString128Bytes
    {
        string text;
        public FixedString128Bytes(string text) { this.text = text; }
        public static implicit operator FixedString128Bytes(string text) => new FixedString128Bytes(text);
        public override string ToString() => text ?? "";
    }

    public struct FixedString512Bytes
    {
        string text;
        public FixedString512Bytes(string text) { this.text = text; }
        public static implicit operator FixedString512Bytes(string text) => new FixedString512Bytes(text);
        public override string ToString() => text ?? "";
    }

    public struct FixedString4096Bytes
    {
        string text;
        public FixedString4096Bytes(string text) { this.text = text; }
        public static implicit operator FixedString4096Bytes(string text) => new FixedString4096Bytes(text);
        public override string ToString() => text ?? "";
    }
}
