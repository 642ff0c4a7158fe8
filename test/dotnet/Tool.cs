// Answers one line of JSON with another: it compiles C# with Roslyn, or lists an assembly as .NET's own reader sees it.
// One process serves a whole test file, since starting the compiler takes far longer than compiling.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

record Request(string name, string[] sources, string[] references, string[] define, bool optimize, string list);

static class Tool
{
    static readonly Dictionary<string, MetadataReference> known = new();

    static void Main(string[] framework)
    {
        var libraries = framework.Select(path => (MetadataReference)MetadataReference.CreateFromFile(path)).ToArray();
        for (string line; (line = Console.ReadLine()) != null;)
        {
            var request = JsonSerializer.Deserialize<Request>(line);
            Console.WriteLine(JsonSerializer.Serialize(request.list == null ? Compile(request, libraries) : List(request.list)));
        }
    }

    static object Compile(Request request, MetadataReference[] libraries)
    {
        var syntax = new CSharpParseOptions(preprocessorSymbols: request.define);
        var level = request.optimize ? OptimizationLevel.Release : OptimizationLevel.Debug;
        foreach (var image in request.references) known.TryAdd(image, MetadataReference.CreateFromImage(Convert.FromBase64String(image)));
        var compilation = CSharpCompilation.Create(
            request.name,
            request.sources.Select((text, index) => CSharpSyntaxTree.ParseText(text, syntax, index.ToString())),
            libraries.Concat(request.references.Select(image => known[image])),
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, optimizationLevel: level, allowUnsafe: true, deterministic: true, concurrentBuild: false));
        var output = new MemoryStream();
        var errors = compilation.Emit(output).Diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error);
        return new { image = output.ToArray(), errors = errors.Select(error => error.ToString()) };
    }

    static object List(string path)
    {
        var file = new PEReader(File.OpenRead(path));
        var reader = file.GetMetadataReader();
        var names = new Names();
        var lines = new List<string>();
        foreach (var handle in reader.TypeDefinitions)
        {
            var type = reader.GetTypeDefinition(handle);
            var interfaces = type.GetInterfaceImplementations().Select(row => names.Of(reader, reader.GetInterfaceImplementation(row).Interface));
            lines.Add($"type {names.Of(reader, handle)} {type.GetGenericParameters().Count} : {names.Of(reader, type.BaseType)} [{string.Join(",", interfaces)}]");
            foreach (var field in type.GetFields().Select(reader.GetFieldDefinition))
                lines.Add($"field {reader.GetString(field.Name)} {field.DecodeSignature(names, null)} {Integer(reader, field.GetDefaultValue())}");
            foreach (var method in type.GetMethods().Select(reader.GetMethodDefinition))
            {
                var signature = method.DecodeSignature(names, null);
                lines.Add($"method {reader.GetString(method.Name)} {signature.GenericParameterCount} {signature.ReturnType}({string.Join(",", signature.ParameterTypes)})");
                if (method.RelativeVirtualAddress != 0) lines.Add(Code(reader, names, file.GetMethodBody(method.RelativeVirtualAddress)));
            }
        }
        return lines;
    }

    static string Integer(MetadataReader reader, ConstantHandle handle)
    {
        if (handle.IsNil) return "";
        var constant = reader.GetConstant(handle);
        var isInteger = constant.TypeCode >= ConstantTypeCode.SByte && constant.TypeCode <= ConstantTypeCode.UInt64;
        return isInteger ? reader.GetBlobReader(constant.Value).ReadConstant(constant.TypeCode).ToString() : "";
    }

    static readonly Dictionary<short, OpCode> opCodes =
        typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value);

    static string Code(MetadataReader reader, Names names, MethodBodyBlock body)
    {
        var parts = new List<string>();
        for (var il = body.GetILReader(); il.RemainingBytes > 0;)
        {
            var first = il.ReadByte();
            var code = opCodes[first == 0xfe ? (short)(0xfe00 | il.ReadByte()) : first];
            parts.Add($"{code.Name} {Operand(ref il, code.OperandType)}".Trim());
        }
        var locals = body.LocalSignature.IsNil ? [] : reader.GetStandaloneSignature(body.LocalSignature).DecodeLocalSignature(names, null);
        var regions = body.ExceptionRegions.Select(region => $"{region.Kind} {region.TryOffset}+{region.TryLength} {region.HandlerOffset}+{region.HandlerLength}");
        return $"code {string.Join(";", parts)} | {string.Join(",", locals)} | {string.Join(",", regions)}";
    }

    static object Operand(ref BlobReader il, OperandType type)
    {
        switch (type)
        {
            case OperandType.InlineNone: return "";
            case OperandType.ShortInlineVar: return il.ReadByte();
            case OperandType.InlineVar: return il.ReadUInt16();
            case OperandType.ShortInlineI: return il.ReadSByte();
            case OperandType.InlineI8: return il.ReadInt64();
            case OperandType.ShortInlineR: return Bits(il.ReadSingle());
            case OperandType.InlineR: return Bits(il.ReadDouble());
            case OperandType.ShortInlineBrTarget: return il.ReadSByte() + il.Offset;
            case OperandType.InlineBrTarget: return il.ReadInt32() + il.Offset;
            case OperandType.InlineSwitch:
                var targets = new int[il.ReadInt32()];
                var end = il.Offset + 4 * targets.Length;
                for (var i = 0; i < targets.Length; i++) targets[i] = end + il.ReadInt32();
                return string.Join(",", targets);
            default: return il.ReadInt32();
        }
    }

    static object Bits(double number) => double.IsNaN(number) ? "NaN" : BitConverter.DoubleToInt64Bits(number);
}

class Names : ISignatureTypeProvider<string, object>
{
    public string Of(MetadataReader reader, EntityHandle handle) => handle.IsNil ? "" : handle.Kind switch
    {
        HandleKind.TypeDefinition => GetTypeFromDefinition(reader, (TypeDefinitionHandle)handle, 0),
        HandleKind.TypeReference => GetTypeFromReference(reader, (TypeReferenceHandle)handle, 0),
        _ => GetTypeFromSpecification(reader, null, (TypeSpecificationHandle)handle, 0),
    };

    static string Dotted(MetadataReader reader, StringHandle space, StringHandle name) =>
        $"{reader.GetString(space)}.{reader.GetString(name)}".TrimStart('.');

    public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte kind)
    {
        var type = reader.GetTypeDefinition(handle);
        return type.IsNested ? $"{Of(reader, type.GetDeclaringType())}+{reader.GetString(type.Name)}" : Dotted(reader, type.Namespace, type.Name);
    }

    public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte kind)
    {
        var type = reader.GetTypeReference(handle);
        var isNested = type.ResolutionScope.Kind == HandleKind.TypeReference;
        return isNested ? $"{Of(reader, type.ResolutionScope)}+{reader.GetString(type.Name)}" : Dotted(reader, type.Namespace, type.Name);
    }

    public string GetTypeFromSpecification(MetadataReader reader, object context, TypeSpecificationHandle handle, byte kind) =>
        reader.GetTypeSpecification(handle).DecodeSignature(this, context);
    public string GetPrimitiveType(PrimitiveTypeCode code) => $"#{(int)code}";
    public string GetSZArrayType(string element) => $"array({element})";
    public string GetArrayType(string element, ArrayShape shape) => $"matrix({element})";
    public string GetByReferenceType(string element) => $"ref({element})";
    public string GetPointerType(string element) => $"pointer({element})";
    public string GetGenericInstantiation(string open, System.Collections.Immutable.ImmutableArray<string> arguments) => $"{open}<{string.Join(",", arguments)}>";
    public string GetGenericTypeParameter(object context, int index) => $"typeParameter({index})";
    public string GetGenericMethodParameter(object context, int index) => $"methodParameter({index})";
    public string GetFunctionPointerType(MethodSignature<string> signature) => GetPrimitiveType(PrimitiveTypeCode.IntPtr);
    public string GetModifiedType(string modifier, string type, bool isRequired) => type;
    public string GetPinnedType(string type) => type;
}
