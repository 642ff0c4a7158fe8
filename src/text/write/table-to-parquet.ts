// Parquet, with pages made straight from typed arrays. hyparquet-writer supplies the headers and the footer.

import type { ByteWriter, SchemaElement } from "hyparquet-writer";
import { type LeafValues, type ParquetLeaf, parquetLeavesOf, parquetValuesOf, schemaOf } from "./parquet-leaves.js";
import type { Table, TableWriter } from "./table.js";

/** A batch is cut into row groups of at most this many rows. */
const ROW_GROUP_SIZE = 1 << 17;
const MAGIC = 0x31524150;

type Tools = Awaited<ReturnType<typeof loadTools>>;
type PageHeader = Parameters<Tools["writePageHeader"]>[1];
type RowGroup = Parameters<Tools["writeMetadata"]>[1]["row_groups"][number];
type ColumnChunk = RowGroup["columns"][number];

/** A gap is a null. */
export async function parquetWriter(): Promise<TableWriter> {
  return new ParquetWriter(await loadTools());
}

async function loadTools() {
  const [{ ByteWriter }, { writePageHeader }, { writeRleBitPackedHybrid }, { writeMetadata }, { snappyCompressor }] =
    await Promise.all([
      import("hyparquet-writer/src/bytewriter.js"),
      import("hyparquet-writer/src/datapage.js"),
      import("hyparquet-writer/src/encoding.js"),
      import("hyparquet-writer/src/metadata.js"),
      import("hysnappy"),
    ]);
  // Three times as quick as hyparquet-writer's own.
  const snappyCompress = snappyCompressor();
  return { ByteWriter, writePageHeader, writeRleBitPackedHybrid, writeMetadata, snappyCompress };
}

class ParquetWriter implements TableWriter {
  private readonly file: ByteWriter;
  private readonly page: ByteWriter;
  private readonly groups: RowGroup[] = [];
  private schema: SchemaElement[] = [];
  private rows = 0;

  constructor(private readonly tools: Tools) {
    this.file = new tools.ByteWriter();
    this.page = new tools.ByteWriter();
    this.file.appendUint32(MAGIC);
  }

  *add({ columns, length }: Table): Generator<Uint8Array> {
    this.schema = schemaOf(columns);
    for (let start = 0; start < length; start += ROW_GROUP_SIZE) {
      const count = Math.min(ROW_GROUP_SIZE, length - start);
      const chunks = Array.from(parquetLeavesOf(columns, start, count), (leaf) => this.writeChunk(leaf));
      const size = chunks.reduce((sum, { meta_data }) => sum + (meta_data?.total_uncompressed_size ?? 0n), 0n);
      this.groups.push({ columns: chunks, num_rows: BigInt(count), total_byte_size: size });
      this.rows += count;
      yield this.take();
    }
  }

  *end(): Generator<Uint8Array> {
    const { schema, groups, rows } = this;
    const about = { version: 2, created_by: "pathpack", metadata_length: 0 };
    this.tools.writeMetadata(this.file, { ...about, schema, row_groups: groups, num_rows: BigInt(rows) });
    this.file.appendUint32(MAGIC);
    yield this.take();
  }

  private take(): Uint8Array {
    const bytes = this.file.getBytes().slice();
    this.file.index = 0;
    return bytes;
  }

  /** One data page, after the dictionary's if there is one. */
  private writeChunk(leaf: ParquetLeaf): ColumnChunk {
    const { file, page } = this;
    const values = parquetValuesOf(leaf);
    const start = file.offset;
    let size = 0;
    if ("words" in values) {
      for (const word of values.words) {
        page.appendUint32(word.length);
        page.appendBytes(word);
      }
      const header = { num_values: values.words.length, encoding: "PLAIN" } as const;
      size += this.writePage({ type: "DICTIONARY_PAGE", dictionary_page_header: header });
    }
    const dataStart = file.offset;
    const encoding = "words" in values ? "RLE_DICTIONARY" : "PLAIN";
    if (leaf.repetitions) this.writeLevels(leaf.repetitions, leaf.listDepth);
    this.writeLevels(leaf.definitions, leaf.path.length);
    this.writeValues(values);
    const count = leaf.definitions.length;
    const levels = { definition_level_encoding: "RLE", repetition_level_encoding: "RLE" } as const;
    size += this.writePage({ type: "DATA_PAGE", data_page_header: { num_values: count, encoding, ...levels } });
    const meta_data: ColumnChunk["meta_data"] = {
      type: leaf.storedAs,
      encodings: encoding === "PLAIN" ? ["PLAIN", "RLE"] : ["PLAIN", "RLE", encoding],
      path_in_schema: leaf.path,
      codec: "SNAPPY",
      num_values: BigInt(count),
      total_uncompressed_size: BigInt(size),
      total_compressed_size: BigInt(file.offset - start),
      data_page_offset: BigInt(dataStart),
      dictionary_page_offset: dataStart > start ? BigInt(start) : undefined,
    };
    return { file_offset: BigInt(start), meta_data };
  }

  private writeLevels(levels: Uint8Array, highest: number): void {
    const { page } = this;
    const start = page.index;
    page.appendUint32(0);
    const width = 32 - Math.clz32(highest);
    // Most columns have no gap, and a search shows that many times as quickly as the packer.
    if (highest === 1 && !levels.includes(0)) this.writeRun(1, levels.length);
    else this.tools.writeRleBitPackedHybrid(page, levels, width);
    page.view.setUint32(start, page.index - start - 4, true);
  }

  /** For a width of at most 8 bits. */
  private writeRun(value: number, count: number): void {
    this.page.appendVarInt(2 * count);
    this.page.appendUint8(value);
  }

  private writeValues(values: LeafValues): void {
    if ("plain" in values) this.page.appendBytes(values.plain);
    else {
      const width = 32 - Math.clz32(Math.max(1, values.words.length - 1));
      this.page.appendUint8(width);
      if (values.words.length === 1) this.writeRun(0, values.indices.length);
      else this.tools.writeRleBitPackedHybrid(this.page, values.indices, width);
    }
  }

  /** Moves the page into the file, and gives the size that it would have there without compression. */
  private writePage(header: Omit<PageHeader, `${string}_page_size`>): number {
    const { file, page } = this;
    const [start, size] = [file.offset, page.index];
    const compressed = this.tools.snappyCompress(page.getBytes());
    page.index = 0;
    const sizes = { uncompressed_page_size: size, compressed_page_size: compressed.length };
    this.tools.writePageHeader(file, { ...header, ...sizes });
    const headerSize = file.offset - start;
    file.appendBytes(compressed);
    return headerSize + size;
  }
}
