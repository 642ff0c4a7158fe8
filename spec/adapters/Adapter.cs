// An adapter for `pathpack fuzz`. Run: mcs Adapter.cs && pathpack fuzz -- mono Adapter.exe

using System;
using System.Globalization;
using System.IO;
using System.Text;

static class Adapter
{
    const long TaxiDispatchCenter = 49558292154051845;
    // Floats stay bits throughout: some runtimes turn a signalling NaN into a quiet one on the way through a float.
    const uint One = 0x3f800000;

    static int CodeOf(uint bits) => (bits & 0x7fffffff) == 0 ? 0 : bits == One ? 1 : 2;

    static string Encode(long version, string[] words)
    {
        var stream = new MemoryStream();
        var writer = new BinaryWriter(stream);
        writer.Write(int.Parse(words[2]));
        for (int at = 3; at < words.Length; at += 4)
        {
            uint x = Convert.ToUInt32(words[at + 1], 16), y = Convert.ToUInt32(words[at + 2], 16);
            writer.Write(int.Parse(words[at]));
            writer.Write((byte)(CodeOf(x) | CodeOf(y) << 4));
            if (CodeOf(x) == 2) writer.Write(x);
            if (CodeOf(y) == 2) writer.Write(y);
            if (version >= TaxiDispatchCenter) writer.Write(byte.Parse(words[at + 3]));
        }
        return BitConverter.ToString(stream.ToArray()).Replace("-", "");
    }

    // Codes 3 to 15 read as 0, as in the game. Refusing them would conform too.
    static uint ReadDelta(BinaryReader reader, int code) => code == 2 ? reader.ReadUInt32() : code == 1 ? One : 0;

    static string Decode(long version, string hex)
    {
        var data = new byte[hex.Length / 2];
        for (int i = 0; i < data.Length; i++) data[i] = Convert.ToByte(hex.Substring(2 * i, 2), 16);
        var reader = new BinaryReader(new MemoryStream(data));
        int count = reader.ReadInt32();
        if (count < 0) throw new InvalidDataException("negative count");
        var reply = new StringBuilder().Append(count);
        for (int i = 0; i < count; i++)
        {
            int target = reader.ReadInt32();
            int codes = reader.ReadByte();
            uint x = ReadDelta(reader, codes & 15), y = ReadDelta(reader, codes >> 4);
            int flags = version >= TaxiDispatchCenter ? reader.ReadByte() : 0;
            reply.Append($" {target} {x:x8} {y:x8} {flags}");
        }
        if (reader.BaseStream.Position != data.Length) throw new InvalidDataException("bytes left over");
        return reply.ToString();
    }

    static string Answer(string[] words)
    {
        long version = long.Parse(words[1]);
        try
        {
            if (words[0] == "encode") return "ok " + Encode(version, words);
            if (words[0] == "decode") return "ok " + Decode(version, words.Length > 2 ? words[2] : "");
            return "skip";
        }
        catch (EndOfStreamException) { return "error cut short"; }
        catch (InvalidDataException error) { return "error " + error.Message; }
    }

    static void Main()
    {
        // Some cultures write -1 with another minus sign.
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        for (string line; (line = Console.ReadLine()) != null;) Console.WriteLine(Answer(line.Split(' ')));
    }
}
