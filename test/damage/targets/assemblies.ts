// DLLs, compiled from the seeds of C# source. None is kept in the repository, so without Roslyn there is no such target.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Image } from "../../../dist/dotnet/image.js";
import { compileCSharp, kitDigest, lacksRoslyn } from "../../dotnet/roslyn.js";
import { damageBytes, damageField, overwrite, repeatedly } from "../damage-bytes.js";
import { CSHARP_SEEDS } from "./csharp.js";
import { target } from "./target.js";

const USINGS = "global using Game; global using Unity.Entities; global using Unity.Mathematics;";
const FLAGS = "global using FlagsAttribute = System.FlagsAttribute;";

/** What only a DLL spells out: generics, inheritance, a static constructor, `finally`, an attribute's bytes. */
const SYSTEM = `using System.Collections.Generic; using Colossal.Serialization.Entities;
namespace Mod {
public struct Pair<T> : ISerializable where T : struct, ISerializable { public T m_First; public bool m_Has;
  public void Serialize<W>(W w) where W : IWriter { w.Write(m_Has); if (m_Has) w.Write(m_First); }
  public void Deserialize<R>(R r) where R : IReader { r.Read(out m_Has); if (m_Has) r.Read(out m_First); } }
public struct Fee : ISerializable { public short Amount { get; set; }
  void ISerializable.Serialize<W>(W w) => w.Write(Amount);
  void ISerializable.Deserialize<R>(R r) { r.Read(out short amount); Amount = amount; } }
public abstract class Saved : GameSystemBase, IDefaultSerializable { static readonly int s_Version = 3;
  public void SetDefaults(Context context) { }
  public void Serialize<W>(W w) where W : IWriter { w.Write(s_Version); Save(w); }
  public void Deserialize<R>(R r) where R : IReader { r.Read(out int v); if (v > s_Version) throw new System.Exception("new"); Load(r); }
  protected abstract void Save(IWriter w); protected abstract void Load(IReader r); }
[FormerlySerializedAs("Mod.Book, Mod")]
public class Ledger : Saved { Dictionary<Entity, Pair<Fee>> m_Fees = new();
  protected override void Save(IWriter w) { w.Write(m_Fees.Count); foreach (var fee in m_Fees) { w.Write(fee.Key); w.Write(fee.Value); } }
  protected override void Load(IReader r) { var block = r.Begin(); r.Read(out int n);
    for (int i = 0; i < n; i++) { r.Read(out Entity e); r.Read(out Pair<Fee> fee); m_Fees[e] = fee; } r.End(block); } }
}`;

const GAME = `namespace Game { public enum FormatTags { FishResource }
public static class Version { public static readonly Colossal.Version taxiFee = new(1, 45037100326020502, 0), current = new(1, 315255277153176524, 0); } }`;

/** Kept on disk, since the fuzzer starts a new process after each fault. */
async function compiled(sources, build) {
  const digest = createHash("sha256").update(JSON.stringify([sources, build, kitDigest()]));
  const path = join(tmpdir(), `pathpack-seed-${digest.digest("hex").slice(0, 16)}.dll`);
  if (!existsSync(path)) {
    writeFileSync(`${path}-${process.pid}`, await compileCSharp([...sources, USINGS, FLAGS], build));
    renameSync(`${path}-${process.pid}`, path);
  }
  return new Uint8Array(readFileSync(path));
}

function seedOf(bytes) {
  const image = new Image(bytes);
  const [tables, names, signatures] = ["#~", "#Strings", "#Blob"].map((name) => image.stream(name));
  // Roslyn puts the code between the CLI header, at the start of the first section, and the metadata.
  const code = { start: 0x250, end: Buffer.from(bytes).indexOf("BSJB") };
  return { bytes, tables, names, signatures, code };
}

/** Half of a small DLL is padding, so most damage goes to a part that is read. */
function damageAssembly({ bytes, tables, names, signatures, code }, random) {
  const within = ({ start, end }) => start + random.below(end - start);
  const copied = (part, size) => (own) => {
    const from = within(part);
    return own.slice().copyWithin(within(part), from, from + size);
  };
  const damageOnce = (own) =>
    random.pick([
      () => damageBytes(own, random),
      () => Uint8Array.of(...overwrite(own.subarray(0, code.start), random), ...own.subarray(code.start)),
      () => damageField(own, within(tables) & ~1, random.pick([2, 2, 2, 4]), random),
      () => copied(tables, 2)(own),
      () => copied(names, 1 + random.below(12))(own),
      () => damageField(own, within(signatures), 1, random),
      () => copied(signatures, 1 + random.below(4))(own),
      () => damageField(own, within(code), 1, random),
      () => copied(code, 1)(own),
      () => copied(code, random.pick([2, 5, 6, 16]))(own),
    ])();
  return repeatedly(damageOnce)(bytes, random);
}

export async function assemblyTargets() {
  if (lacksRoslyn) return [];
  const seeds = [];
  for (const source of [...CSHARP_SEEDS, SYSTEM])
    for (const optimize of [true, false]) seeds.push(seedOf(await compiled([source], { optimize })));
  seeds.push(seedOf(await compiled([GAME, CSHARP_SEEDS[2]], { name: "Game" })));
  const commands = ["info @", "check @", "convert @ -o out.json", "diff @ %", "diff % @"];
  return [target("assembly", 6, "in/Mod.dll", seeds, damageAssembly, commands, { bytesOf: ({ bytes }) => bytes })];
}
