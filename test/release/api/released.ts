// Generated from release aa8a81c; do not edit. `Name_` is the released declaration of the export `Name`.
// Declarations mention other exports by today's types, as a program does, so that those are free to grow.
import type {
  Bezier4x3, BinaryReader, BinaryWriter, ByteInput, ByteSource, Codecs, Color, Context, ContextOptions,
  DEFAULT_ELEMENT_FLAGS, DecodeOptions, Delta, DetectedLayout, ElementEdits, EncodeOptions, Entity, EntityRef,
  EntityTable, ErrorCode, ErrorDetails, FORMAT_TAGS, FieldName, Finding, FlagSet, Framing, Hash128, IReader,
  ISerializable, IWriter, Layout, Loss, MigrateOptions, Migration, NO_ENTITY, NULL_ENTITY, PATH_RULES, ParsedRows,
  PatchReport, PathBuffers, PathChange, PathDifference, PathElement, PathElementFlags, PathFlags, PathInformation,
  PathInformationFields, PathInformations, PathMethod, PathNode, PathNodeFields, PathOwner, PathRows, PathRule,
  PathpackError, Purpose, Quaternion, RawPatch, RawType, ReaderBlock, ReaderOptions, RowLabel, Severity, TracedField,
  TracingReader, Vector2, Vector3, Vector4, Version, VersionLike, VersionName, WriterBlock, WriterOptions,
  bitsToFloat, checkPathBuffers, checkPathInformation, complementFlags, decodePathBuffers, decodePathInformation,
  deserialize, detectLayout, diffPathBuffers, diffPathInformation, encodePathBuffers, encodePathInformation,
  floatToBits, formatFloatBits, fromHex, layoutsOf, migratePathBuffers, migratePathInformation, parseInformationRows,
  parsePathRows, patchPathBuffers, pathElementFlagSet, pathFlagSet, pathMethodSet, readPathBuffer, readPathBuffers,
  routeToElements, serialize, toCsv, toHex, toJson, toNdjson, tracedValue, writePathBuffer, writePathBuffers
} from "pathpack";
import type {
  Archetype, Block, BufferFormat, ComponentKind, ComponentOptions, ComponentProblem, ComponentRow, ComponentType,
  GenerateOptions, GenerateRawOptions, GenerateSaveOptions, GeneratedSave, OWNER_KINDS, OpenOptions, OwnerKind,
  PackageEntry, PathSelection, PlacedPath, ReadPathsOptions, RouteQueue, Save, SaveCopy, SaveGeometry, SaveHeader,
  SaveLimits, SavePackage, SavePatch, SavePaths, SaveSummary, SavedPath, SelfTestStep, applyStrideFilter, checkSave,
  diffSaves, generatePaths, generateRaw, generateSave, openSave, patchSave, readComponent, readGeometry,
  readLaneGraph, readMetadata, readPaths, readRouteQueue, saveToBytes, selectPaths, selfTestSave, summarizeSave,
  undoStrideFilter, withFreshIds, writeComponent
} from "pathpack/save";
import type {
  GraphLinks, GraphNodes, MapPoint, NETWORKS, Network, NewLink, NewNode, PathGraph, Point, ROUTE_MODES, Route,
  RouteMode, RouteOptions, RouteStep, Router, buildPathGraph, findRoute, pointOnCurve, positionOf, sampleCurve
} from "pathpack/graph";
import type {
  BinaryReader as BinaryReader2, CustomField
} from "@dao-xyz/borsh";
import type {
  BorshReader, BorshWriter, pathBufferField
} from "pathpack/borsh";
import type {
  Adapter, CheckOptions, Expectation, Failure, Fault, FaultKind, FieldDifference, FuzzCase, FuzzOptions, FuzzReport,
  GATE_VERSIONS, LoadsAs, OldWriter, SavedBytes, Splice, StartAdapter, Subject, Vector, adapterOf, applyDamage,
  checkSerializable, corpusCases, damage, damagedBytes, deltaBits, describeFailure, elementFlags, entityNumber,
  exactConsumptionProperty, expectationOf, expectedReply, float, floatBits, formatRequest, fromSavedCases,
  fuzzAdapter, fuzzCase, gameVersion, justBefore, parseRequest, pathBuffer, pathElement, pathElementVectors,
  pathInformation, roundTripProperty, shortPathBuffer, toSavedCases, truncationProperty
} from "pathpack/fuzz";
import type {
  Arbitrary, IPropertyWithHooks
} from "fast-check";
import type {
  CompiledYnd, GROUP_NODE_FLAGS, GTA_V_RULES, GroupDifference, GroupExport, GroupGame, GroupGraph, GroupGraphSummary,
  GroupKind, GroupLimitName, GroupLimitUse, GroupLimits, GroupNode, GroupNodeFlags, GroupNodeType, GroupSourceLine,
  GroupWorld, GroupWorldExternal, GroupWorldJoin, GroupWorldLink, GroupWorldNode, GroupWorldOptions,
  GroupWorldSummary, GtaVDifference, GtaVFigures, GtaVJsonOptions, GtaVLink, GtaVLinkFlags, GtaVListEdits,
  GtaVListLink, GtaVListNode, GtaVNode, GtaVNodeFlags, GtaVNodeKind, GtaVOtherSection, GtaVPathList, GtaVPaths,
  GtaVPathsXml, GtaVPosition, GtaVRegion, GtaVRule, LevelListEntry, ModelPlacement, NewGtaVNode, PathGroup,
  PathSectionFile, PathSectionOptions, PlacedGroup, ReadPathsXmlOptions, ReadYndOptions, ReadYndXmlOptions,
  ViceCityConversion, YndAddress, YndContent, YndEditOptions, YndEditResult, YndEditor, YndJunction, YndLink,
  YndLinkState, YndNetwork, YndNode, YndReference, YndSquare, buildGroupWorld, checkGroupWorld, checkGtaVPathList,
  checkYndNetwork, convertToViceCity, diffGtaVPaths, diffPathSections, editGtaVPathList, encodePathSection,
  groupGraphComponents, groupLimitsOf, groupWorldGraph, groupsFromText, groupsToCsv, groupsToJson, groupsToNdjson,
  gtaVFigures, gtaVFromJson, gtaVGraph, gtaVLinkFlagSet, gtaVNodeFlagSet, gtaVNodeKind, gtaVStreetHash, gtaVToJson,
  measureGroupLimits, nullGroupNode, readDynamicModels, readGtaVPathsIpl, readGtaVPathsXml, readLevelList,
  readPathSections, readYnd, readYndXml, summarizeGroupWorld, writeGtaVPathsIpl, writePathSections, writeYnd,
  writeYndXml, yndAreaAt, yndAreaBounds, yndFromPathList, yndLinkFlagBytes, yndNetworks, yndNodeFlagBytes,
  yndPathList, yndToPathsIpl
} from "pathpack/gta";
import type {
  Grid, Mark, SaveSceneOptions, Scene, ScenePaths, graphScene, graphToGeoJson, pathsToGeoJson, routeToGeoJson,
  saveScene, sceneToHtml, sceneToSvg
} from "pathpack/view";
import type {
  AdapterProcess, Content, DiskFile, OutputFile, WriteOptions, WriteSaveOptions, Written, nodeCodecs, openFile,
  openSaveFile, rollBack, writeFiles, writeSaveFile
} from "pathpack/node";
import type {
  BigIntStats
} from "node:fs";
import type { Given, NoBreak, Taken } from "./compatible.js";

interface Bezier4x3_ {
  a: Vector3;
  b: Vector3;
  c: Vector3;
  d: Vector3;
}
declare class BinaryReader_ extends BaseReader {
  constructor(bytes: Uint8Array, options?: ReaderOptions);
}
declare class BinaryWriter_ extends BaseWriter {
  length: number;
  constructor(options?: WriterOptions);
  toBytes(): Uint8Array;
  writeBytes(bytes: Uint8Array): void;
}
type ByteInput_ = ByteSource | Uint8Array | ArrayBuffer | Blob;
interface ByteSource_ {
  readonly size: number;
  read(offset: number, length: number): Promise<Uint8Array>;
}
interface Codecs_ {
  zstd?: Zstd;
  crc32?(bytes: Uint8Array, previous: number): number;
  inflateRaw?(bytes: Uint8Array, maxSize: number): Uint8Array;
  deflateRaw?(bytes: Uint8Array): Uint8Array;
}
interface Color_ {
  r: number;
  g: number;
  b: number;
  a: number;
}
declare class Context_ {
  readonly version: Version;
  readonly purpose: Purpose;
  readonly formatTags: ReadonlySet<string>;
  constructor({ version, purpose, formatTags }?: ContextOptions);
  hasTag(tag: string): boolean;
}
interface ContextOptions_ {
  version?: VersionLike;
  purpose?: Purpose;
  formatTags?: Iterable<string>;
}
declare const DEFAULT_ELEMENT_FLAGS_: number;
interface DecodeOptions_ extends ReadBuffersOptions {
  version?: VersionLike;
  lenient?: boolean;
  into?: PathBuffers;
}
type Delta_ = Readonly<Vector2> | readonly [x: number, y: number];
interface DetectedLayout_ extends Layout {
  immaterial: boolean;
  newest: boolean;
}
interface ElementEdits_ {
  setFlags?: number;
  clearFlags?: number;
  retarget?: ReadonlyMap<number, number>;
  canonicalize?: boolean;
  allowLoss?: boolean;
}
interface EncodeOptions_ extends WriteBuffersOptions {
  version?: VersionLike;
}
interface Entity_ {
  readonly index: number;
  readonly version: number;
}
type EntityRef_ = number | Entity;
declare class EntityTable_ {
  constructor(entities?: Iterable<Entity>);
  get size(): number;
  add(entity: Entity): number;
  numberOf({ index, version }: Entity): number;
  entityOf(number: number): Entity;
}
type ErrorCode_ = "truncated" | "bad-count" | "left-over" | "bad-delta-code" | "bad-string" | "size-mismatch" | "out-of-range" | "bad-version" | "ambiguous" | "loss" | "limit" | "corrupt" | "bad-checksum" | "syntax" | "not-a-save" | "not-found" | "unsupported" | "refused" | "check-failed" | "usage" | "io";
interface ErrorDetails_ {
  file?: string;
  within?: string;
  offset?: number;
  line?: number;
  row?: number;
  entity?: number;
  path?: string;
  expected?: string;
  found?: string;
  hint?: string;
}
declare const FORMAT_TAGS_: readonly string[];
type FieldName_ = string | number;
interface Finding_ {
  rule: string;
  severity: Severity;
  message: string;
  entity?: number;
  buffer?: number;
  record?: number;
  element?: number;
  component?: string;
  file?: string;
  line?: number;
  node?: number | string;
  position?: [x: number, y: number, z: number];
}
declare class FlagSet_<Name extends string> {
  readonly all: number;
  constructor(values: Readonly<Record<Name, number>>, max: number);
  names(flags: number): string[];
  parse(flags: string | number | readonly (string | number)[]): number;
}
type Framing_ = (typeof FRAMINGS)[number];
type Hash128_ = Vector4;
interface IReader_ {
  readonly context: Context;
  readonly lenient: boolean;
  readonly offset: number;
  readonly remaining: number;
  readBool(name?: FieldName): boolean;
  readByte(name?: FieldName): number;
  readSByte(name?: FieldName): number;
  readInt16(name?: FieldName): number;
  readUInt16(name?: FieldName): number;
  readInt32(name?: FieldName): number;
  readUInt32(name?: FieldName): number;
  readInt64(name?: FieldName): bigint;
  readUInt64(name?: FieldName): bigint;
  readFloat(name?: FieldName): number;
  readFloatBits(name?: FieldName): number;
  readDouble(name?: FieldName): number;
  readChar(name?: FieldName): string;
  readString(name?: FieldName): string;
  readEntity(name?: FieldName): EntityRef;
  readBytes(length: number, name?: FieldName): Uint8Array;
  readFloat2(name?: FieldName): Vector2;
  readFloat3(name?: FieldName): Vector3;
  readFloat4(name?: FieldName): Vector4;
  readInt2(name?: FieldName): Vector2;
  readInt3(name?: FieldName): Vector3;
  readInt4(name?: FieldName): Vector4;
  readBool2(name?: FieldName): Vector2<boolean>;
  readBool3(name?: FieldName): Vector3<boolean>;
  readBool4(name?: FieldName): Vector4<boolean>;
  readQuaternion(name?: FieldName): Quaternion;
  readColor(name?: FieldName): Color;
  readColor32(name?: FieldName): Color;
  readHash128(name?: FieldName): Hash128;
  readBezier(name?: FieldName): Bezier4x3;
  read<T extends Pick<ISerializable, "deserialize">>(value: T, name?: FieldName): T;
  field<T>(name: FieldName | undefined, body: (reader: IReader) => T): T;
  readCount(minItemSize: number, name?: FieldName): number;
  readArray<T>(count: number, readItem: (reader: IReader) => T, name?: FieldName): T[];
  readList<T>(readItem: (reader: IReader) => T, name?: FieldName, minItemSize?: number): T[];
  begin(name?: FieldName): ReaderBlock;
  end(block: ReaderBlock): void;
  skip(length: number): void;
  expectEnd(): void;
  error(code: ErrorCode, reason: string, details?: ErrorDetails): PathpackError;
}
interface ISerializable_ {
  serialize(writer: IWriter): void;
  deserialize(reader: IReader): void;
}
interface IWriter_ {
  readonly context: Context;
  readonly length: number;
  writeBool(value: boolean): void;
  writeByte(value: number): void;
  writeSByte(value: number): void;
  writeInt16(value: number): void;
  writeUInt16(value: number): void;
  writeInt32(value: number): void;
  writeUInt32(value: number): void;
  writeInt64(value: bigint): void;
  writeUInt64(value: bigint): void;
  writeFloat(value: number): void;
  writeFloatBits(bits: number): void;
  writeDouble(value: number): void;
  writeChar(value: string): void;
  writeString(value: string): void;
  writeEntity(value: EntityRef): void;
  writeBytes(bytes: Uint8Array): void;
  writeFloat2(value: Vector2): void;
  writeFloat3(value: Vector3): void;
  writeFloat4(value: Vector4): void;
  writeInt2(value: Vector2): void;
  writeInt3(value: Vector3): void;
  writeInt4(value: Vector4): void;
  writeBool2(value: Vector2<boolean>): void;
  writeBool3(value: Vector3<boolean>): void;
  writeBool4(value: Vector4<boolean>): void;
  writeQuaternion(value: Quaternion): void;
  writeColor(value: Color): void;
  writeColor32(value: Color): void;
  writeHash128(value: Hash128): void;
  writeBezier(value: Bezier4x3): void;
  write(value: Pick<ISerializable, "serialize">): void;
  writeArray<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void;
  writeList<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void;
  begin(): WriterBlock;
  end(block: WriterBlock): void;
}
interface Layout_ {
  description: string;
  versionName: string;
  version: Version;
}
interface Loss_ {
  field: string;
  count: number;
  first: string;
}
interface MigrateOptions_ {
  from: VersionLike;
  to: VersionLike;
  framing?: Framing;
  lenient?: boolean;
  allowLoss?: boolean;
}
interface Migration_ {
  bytes: Uint8Array;
  count: number;
  losses: Loss[];
  canonicalized: number;
}
declare const NO_ENTITY_ = -1;
declare const NULL_ENTITY_: Entity;
declare const PATH_RULES_: {
  readonly "target-out-of-range": "error";
  readonly "delta-not-finite": "error";
  readonly "index-past-end": "error";
  readonly "size-mismatch": "error";
  readonly "bad-checksum": "error";
  readonly unreadable: "error";
  readonly "missing-target": "warning";
  readonly "delta-out-of-range": "warning";
  readonly stuck: "warning";
  readonly failed: "warning";
  readonly "non-canonical": "warning";
};
interface ParsedRows_ {
  readonly buffers: PathBuffers;
  readonly labels: readonly RowLabel[];
}
interface PatchReport_ {
  changes: PathChange[];
  notes: string[];
}
declare class PathBuffers_ {
  readonly storage: Columns;
  static from(buffers: Iterable<Iterable<PathElement>>): PathBuffers;
  get length(): number;
  get elementCount(): number;
  get offsets(): Int32Array;
  get targets(): Int32Array;
  get x(): Float32Array;
  get y(): Float32Array;
  get xBits(): Uint32Array;
  get yBits(): Uint32Array;
  get flags(): Uint8Array;
  range(buffer: number): [start: number, end: number];
  element(position: number): PathElement;
  at(buffer: number): PathElement[];
  [Symbol.iterator](): Generator<PathElement[]>;
  elements(): Generator<PathElement>;
  addBuffer(elements?: Iterable<PathElement>): number;
  add({ target, xBits, yBits, flags }: PathElement): void;
  addBits(target: number, xBits: number, yBits: number, flags: number): void;
  addBufferFrom(source: PathBuffers, buffer: number): void;
  clear(): void;
  reserve(buffers: number, elements: number): void;
}
interface PathChange_ {
  entity?: number;
  buffer?: number;
  description: string;
}
type PathDifference_ = {
  kind: "added" | "removed" | "changed";
  message: string;
  entity?: number;
  buffer?: number;
  record?: number;
  element?: number;
};
declare class PathElement_ {
  target: EntityRef;
  xBits: number;
  yBits: number;
  flags: number;
  constructor(target?: EntityRef | null, delta?: Delta, flags?: number);
  static fromBits(target: EntityRef, xBits: number, yBits: number, flags?: number): PathElement;
  get x(): number;
  set x(value: number);
  get y(): number;
  set y(value: number);
  get delta(): Readonly<Vector2>;
  set delta(value: Delta);
  serialize(writer: IWriter): void;
  serializeVersioned(writer: IWriter, allowLoss?: boolean): void;
  deserialize(reader: IReader): void;
}
declare const PathElementFlags_: {
  readonly Secondary: 1;
  readonly PathStart: 2;
  readonly Action: 4;
  readonly Return: 8;
  readonly Reverse: 16;
  readonly WaitPosition: 32;
  readonly Leader: 64;
  readonly Hangaround: 128;
};
declare const PathFlags_: {
  readonly Pending: 1;
  readonly Failed: 2;
  readonly Obsolete: 4;
  readonly Scheduled: 8;
  readonly Append: 16;
  readonly Updated: 32;
  readonly Stuck: 64;
  readonly WantsEvent: 128;
  readonly AddDestination: 256;
  readonly Debug: 512;
  readonly Divert: 1024;
  readonly DivertObsolete: 2048;
  readonly CachedObsolete: 4096;
};
declare class PathInformation_ {
  origin: EntityRef;
  destination: EntityRef;
  distanceBits: number;
  durationBits: number;
  totalCostBits: number;
  methods: number;
  state: number;
  constructor(fields?: Partial<PathInformationFields>);
  static sizeIn(version: Version): number;
  get distance(): number;
  set distance(value: number);
  get duration(): number;
  set duration(value: number);
  get totalCost(): number;
  set totalCost(value: number);
  lostIn(version: Version): ("totalCost" | "methods" | "state")[];
  serialize(writer: IWriter): void;
  serializeVersioned(writer: IWriter, allowLoss?: boolean): void;
  deserialize(reader: IReader): void;
}
interface PathInformationFields_ {
  origin: EntityRef;
  destination: EntityRef;
  distance: number;
  duration: number;
  totalCost: number;
  methods: number;
  state: number;
}
declare class PathInformations_ extends PathInformation {
  static sizeIn(): number;
  lostIn(): [];
  serializeVersioned(writer: IWriter): void;
  deserialize(reader: IReader): void;
}
declare const PathMethod_: {
  readonly Pedestrian: 1;
  readonly Road: 2;
  readonly Parking: 4;
  readonly PublicTransportDay: 8;
  readonly Track: 16;
  readonly Taxi: 32;
  readonly CargoTransport: 64;
  readonly CargoLoading: 128;
  readonly Flying: 256;
  readonly PublicTransportNight: 512;
  readonly Boarding: 1024;
  readonly Offroad: 2048;
  readonly SpecialParking: 4096;
  readonly MediumRoad: 8192;
  readonly Bicycle: 16384;
  readonly BicycleParking: 32768;
};
declare class PathNode_ {
  owner: EntityRef;
  key: number;
  constructor(owner?: EntityRef, key?: number);
  static of(owner: EntityRef, fields: PathNodeFields): PathNode;
  get laneIndex(): number;
  get segmentIndex(): number;
  get curvePosition(): number;
  get secondary(): boolean;
  serialize(writer: IWriter): void;
  deserialize(reader: IReader): void;
}
interface PathNodeFields_ {
  laneIndex?: number;
  segmentIndex?: number;
  curvePosition?: number;
  secondary?: boolean;
}
declare class PathOwner_ {
  elementIndex: number;
  state: number;
  static readonly size = 6;
  constructor(elementIndex?: number, state?: number);
  serialize(writer: IWriter): void;
  deserialize(reader: IReader): void;
}
interface PathRows_ {
  buffers: PathBuffers;
  selected: Iterable<number>;
  save?: string;
  detailsOf?(buffer: number): RowDetails;
}
type PathRule_ = keyof typeof PATH_RULES;
declare class PathpackError_ extends Error {
  readonly code: ErrorCode;
  readonly reason: string;
  readonly name = "PathpackError";
  readonly file?: string;
  readonly within?: string;
  readonly offset?: number;
  readonly line?: number;
  readonly row?: number;
  readonly entity?: number;
  readonly path?: string;
  readonly expected?: string;
  readonly found?: string;
  readonly hint?: string;
  constructor(code: ErrorCode, reason: string, details?: ErrorDetails);
  with(details: ErrorDetails): PathpackError;
}
declare const Purpose_: {
  readonly SaveGame: "SaveGame";
  readonly NewGame: "NewGame";
  readonly LoadGame: "LoadGame";
  readonly SaveMap: "SaveMap";
  readonly NewMap: "NewMap";
  readonly LoadMap: "LoadMap";
  readonly Cleanup: "Cleanup";
};
type Purpose_ = keyof typeof Purpose;
type Quaternion_ = Vector4;
interface RawPatch_ extends ElementEdits {
  select?: BufferSelection;
  rows?: ParsedRows;
}
type RawType_ = (typeof RAW_TYPES)[number];
interface ReaderBlock_ {
  readonly start: number;
  readonly size: number;
  readonly outerEnd: number;
}
interface ReaderOptions_ extends WriterOptions {
  lenient?: boolean;
}
interface RowLabel_ {
  line: number;
  buffer?: number;
  entity?: number;
  owner?: string;
  save?: string;
  pathOwner?: PathOwner;
  information?: PathInformation;
}
type Severity_ = "error" | "warning";
interface TracedField_ {
  offset: number;
  bytes: Uint8Array;
  path: string;
  type: WireType;
}
declare class TracingReader_ extends BinaryReader {
  readonly fields: TracedField[];
  readCount(_minItemSize: number, name?: FieldName): number;
}
interface Vector2_<T = number> {
  x: T;
  y: T;
}
interface Vector3_<T = number> extends Vector2<T> {
  z: T;
}
interface Vector4_<T = number> extends Vector3<T> {
  w: T;
}
type Version_ = GameVersion;
declare const Version_: typeof GameVersion & Readonly<Record<"MS9_0" | "TLCAchievement" | "accidentInvolvedFrame" | "addMinimumWorkersLimit" | "addNightForestAmbienceSound" | "aircraftNavigation" | "airplaneAirways" | "animalNavigation" | "animationStateFix" | "areaLaneComponent" | "averageHealth" | "averageTaxRate" | "batteryLastFlow" | "batteryRework" | "batteryRework2" | "batteryStats" | "boardingTest" | "boneRelativeObjects" | "bottleneckNotification" | "buildableArea" | "buildableAreaFix" | "buildingEfficiencyRework" | "buildingOptions" | "cacheRouteColors" | "cameraPosition" | "carLaneBlockage" | "cellMapLengths" | "chirpLikes" | "cityNameInConfig" | "cityStatDeltas" | "cityStatistics" | "cityTradeCost" | "clearMovingInHousehold" | "climateSolarMultiplier" | "climateWind" | "commuterOriginalFrom" | "companyDemandOptimization" | "companyNotifications" | "compositionFlagRefactoring" | "constructionProgress" | "constructionSpeed" | "continuousChirpLikes" | "cornerBuildings" | "countHouseholdDataFix" | "creatureTargetDirection" | "creatureTargetDirection2" | "currentVehicleRefactoring" | "damageTypes" | "dangerLevel" | "dangerTimeout" | "deathFix" | "deathWaveMitigation" | "demandFactorCountSerialization" | "destroyedCleared" | "disasterResponse" | "dispatchRefactoring" | "divertResources" | "economyFix" | "editorContainerFix" | "editorContainerGroupIndex" | "editorMapTiles" | "educationTrading" | "electricityFeeEffect" | "electricityFlashFix" | "electricityImprovements" | "electricityImprovements2" | "electricityStats" | "electricityTrading" | "enableableCrimeVictim" | "enableableLocked" | "evacuationTransport" | "extractedResources" | "extractorSubAreas" | "fenceColors" | "findJobOptimize" | "flowJobImprovements" | "forestAmbience" | "forestAmbientFix" | "garbageFacilityRefactor" | "garbageFacilityRefactor2" | "garbageFeeReset" | "garbageProcessing" | "garbageProducerFlags" | "groundPollutionDelta" | "groundWaterPollutionFix" | "happinessAdjustRefactoring" | "happinessFactorSerialization" | "harvestedResources" | "healthcareImprovement" | "healthcareImprovement2" | "healthcareNotifications" | "homelessFix" | "homelessPark" | "householdRandomSeedRemoved" | "iconClusteringData" | "industrialWaste" | "landfillVehicles" | "laneCountOverflowFix" | "laneDirectionNetObject" | "laneElevation" | "lanePosition" | "laneSubFlow" | "leftHandTrafficOption" | "levelCrossing" | "lightningSimulation" | "loanComponent" | "loanLastModified" | "localizationIndex" | "mailProcessing" | "maintenanceImprovement" | "mapTileCompleteFix" | "marriages" | "meshColors" | "meshGroups" | "missingOwnerFix" | "modifiedSpeedLimit" | "modifierRefactoring" | "naturalDisasterOption" | "naturalResourceRenewalRate" | "naturalResourceUsedAmounts" | "needsJobOptimization" | "netInfoviewImprovements" | "netPollutionAccumulation" | "netUpkeepCost" | "newPrefabID" | "nextLaneSignal" | "noAutoPaybackLoans" | "notificationData" | "obsoleteNetLanePrefabs" | "obsoleteNetPrefabs" | "obsoletePrefabFix" | "officeFix" | "officePropertyComponent" | "outsideConnNames" | "outsideConnectionRemoteness" | "parkingLaneImprovement" | "parkingLaneImprovement2" | "parkingRotation" | "passengerWaitTimeCost" | "passengerWaitTimeCost2" | "pathfindAccessRestriction" | "pathfindImprovement" | "pathfindRestrictions" | "pathfindState" | "pedestrianBorderCost" | "penaltyCounter" | "pillarTerrainModification" | "placeholderCleanup" | "plantUpdateFrame" | "policeImprovement" | "policeImprovement2" | "policeImprovement3" | "policeShiftEstimate" | "pollutionFloatFix" | "pollutionMultiplierChange" | "populationComponent" | "powerPlantConsumption" | "powerPlantLastFlow" | "prefabRefAbuseFix" | "randomChirpLikes" | "randomTrafficFlags" | "randomTrafficTypes" | "removeGroundPollutionDelta" | "requestDispatchIndex" | "resetNegativeResource" | "residentPseudoRandomFix" | "residentialDemandSplit" | "residentialDemandSplitUI" | "resource32bitFix" | "resourceConcentration" | "resourcePileFixes" | "reverseServiceRequests" | "reverseServiceRequests2" | "roadFlags" | "roadPatchImprovements" | "roadSideConnectionImprovements" | "routePolicies" | "routeVehicleInterval" | "saveCompression" | "saveGameUsedMods" | "saveOptimizations" | "saveRadioStations" | "savedStatistics" | "savedStatisticsFix" | "savegameTerrainReference" | "seekerReferences" | "serviceCompanyConsuming" | "serviceConsumption" | "serviceFeeFix" | "serviceImportBudgets" | "sewageSelectedInfoFix" | "shipLanes" | "signatureBuildingComponent" | "snow" | "snow16bits" | "spawnLocationGroup" | "spawnLocationRefactor" | "stackedObjects" | "stalkerAchievement" | "staticObjectPrefab" | "statisticOverflowFix" | "statisticPrecisionFix" | "statisticUnifying" | "statisticsFix2" | "statisticsRefactor" | "statsLastFrameIndex" | "storageConditionReset" | "stormWater" | "stuckTrainFix" | "surfaceStates" | "taxRateArrayLength" | "taxiDispatchCenter" | "taxiFee" | "taxiServiceDistricts" | "taxiStandFlags" | "telecomNeed" | "temperatureBaseHeight" | "terrainGuidToHash" | "terrainInSaves" | "terrainWaterSnowCompression" | "timoSerializationFlow" | "totalExtractedResources" | "totalPathfindCost" | "tradeBalance" | "trafficBottleneckPosition" | "trafficBottlenecks" | "trafficFlowFixes" | "trafficImprovements" | "trafficLightGroups" | "trainPrefabFlags" | "trainRouteSecondaryModelFix" | "tramNavigationImprovement" | "transferRequestRefactoring" | "transmittedElectricity" | "transportInterval" | "transportLineFlags" | "transportLinePolicies" | "transportLoadingFactor" | "transportMaintenance" | "transportWaitTimer" | "tsunamiDirection" | "unemploymentByEducation" | "unlimitedMoneyAndUnlockAllOptions" | "unlockMapTilesOption" | "upkeepModifierRelative" | "usedPathfindMethods" | "utilityFeePrecision" | "waterConsumerFlags" | "waterConsumption" | "waterElectricityID" | "waterFee" | "waterFeeReset" | "waterGridNotNeeded" | "waterInterpolationFix" | "waterOverflowFix" | "waterParamsMigrated" | "waterPipeFlags" | "waterPipeFlowSim" | "waterPipePollution" | "waterPollution" | "waterSelectedInfoFix" | "waterTrade" | "waterfrontAmbience" | "weatherPhenomenonFix" | "windDirection" | "worldmapInSaves" | "xpMaximumStats" | "xpRewardRecord" | "yogaAreaFix" | "zoneAmbience" | "zoneHeightLimit", GameVersion>> & {
  constants: Readonly<Record<"MS9_0" | "TLCAchievement" | "accidentInvolvedFrame" | "addMinimumWorkersLimit" | "addNightForestAmbienceSound" | "aircraftNavigation" | "airplaneAirways" | "animalNavigation" | "animationStateFix" | "areaLaneComponent" | "averageHealth" | "averageTaxRate" | "batteryLastFlow" | "batteryRework" | "batteryRework2" | "batteryStats" | "boardingTest" | "boneRelativeObjects" | "bottleneckNotification" | "buildableArea" | "buildableAreaFix" | "buildingEfficiencyRework" | "buildingOptions" | "cacheRouteColors" | "cameraPosition" | "carLaneBlockage" | "cellMapLengths" | "chirpLikes" | "cityNameInConfig" | "cityStatDeltas" | "cityStatistics" | "cityTradeCost" | "clearMovingInHousehold" | "climateSolarMultiplier" | "climateWind" | "commuterOriginalFrom" | "companyDemandOptimization" | "companyNotifications" | "compositionFlagRefactoring" | "constructionProgress" | "constructionSpeed" | "continuousChirpLikes" | "cornerBuildings" | "countHouseholdDataFix" | "creatureTargetDirection" | "creatureTargetDirection2" | "currentVehicleRefactoring" | "damageTypes" | "dangerLevel" | "dangerTimeout" | "deathFix" | "deathWaveMitigation" | "demandFactorCountSerialization" | "destroyedCleared" | "disasterResponse" | "dispatchRefactoring" | "divertResources" | "economyFix" | "editorContainerFix" | "editorContainerGroupIndex" | "editorMapTiles" | "educationTrading" | "electricityFeeEffect" | "electricityFlashFix" | "electricityImprovements" | "electricityImprovements2" | "electricityStats" | "electricityTrading" | "enableableCrimeVictim" | "enableableLocked" | "evacuationTransport" | "extractedResources" | "extractorSubAreas" | "fenceColors" | "findJobOptimize" | "flowJobImprovements" | "forestAmbience" | "forestAmbientFix" | "garbageFacilityRefactor" | "garbageFacilityRefactor2" | "garbageFeeReset" | "garbageProcessing" | "garbageProducerFlags" | "groundPollutionDelta" | "groundWaterPollutionFix" | "happinessAdjustRefactoring" | "happinessFactorSerialization" | "harvestedResources" | "healthcareImprovement" | "healthcareImprovement2" | "healthcareNotifications" | "homelessFix" | "homelessPark" | "householdRandomSeedRemoved" | "iconClusteringData" | "industrialWaste" | "landfillVehicles" | "laneCountOverflowFix" | "laneDirectionNetObject" | "laneElevation" | "lanePosition" | "laneSubFlow" | "leftHandTrafficOption" | "levelCrossing" | "lightningSimulation" | "loanComponent" | "loanLastModified" | "localizationIndex" | "mailProcessing" | "maintenanceImprovement" | "mapTileCompleteFix" | "marriages" | "meshColors" | "meshGroups" | "missingOwnerFix" | "modifiedSpeedLimit" | "modifierRefactoring" | "naturalDisasterOption" | "naturalResourceRenewalRate" | "naturalResourceUsedAmounts" | "needsJobOptimization" | "netInfoviewImprovements" | "netPollutionAccumulation" | "netUpkeepCost" | "newPrefabID" | "nextLaneSignal" | "noAutoPaybackLoans" | "notificationData" | "obsoleteNetLanePrefabs" | "obsoleteNetPrefabs" | "obsoletePrefabFix" | "officeFix" | "officePropertyComponent" | "outsideConnNames" | "outsideConnectionRemoteness" | "parkingLaneImprovement" | "parkingLaneImprovement2" | "parkingRotation" | "passengerWaitTimeCost" | "passengerWaitTimeCost2" | "pathfindAccessRestriction" | "pathfindImprovement" | "pathfindRestrictions" | "pathfindState" | "pedestrianBorderCost" | "penaltyCounter" | "pillarTerrainModification" | "placeholderCleanup" | "plantUpdateFrame" | "policeImprovement" | "policeImprovement2" | "policeImprovement3" | "policeShiftEstimate" | "pollutionFloatFix" | "pollutionMultiplierChange" | "populationComponent" | "powerPlantConsumption" | "powerPlantLastFlow" | "prefabRefAbuseFix" | "randomChirpLikes" | "randomTrafficFlags" | "randomTrafficTypes" | "removeGroundPollutionDelta" | "requestDispatchIndex" | "resetNegativeResource" | "residentPseudoRandomFix" | "residentialDemandSplit" | "residentialDemandSplitUI" | "resource32bitFix" | "resourceConcentration" | "resourcePileFixes" | "reverseServiceRequests" | "reverseServiceRequests2" | "roadFlags" | "roadPatchImprovements" | "roadSideConnectionImprovements" | "routePolicies" | "routeVehicleInterval" | "saveCompression" | "saveGameUsedMods" | "saveOptimizations" | "saveRadioStations" | "savedStatistics" | "savedStatisticsFix" | "savegameTerrainReference" | "seekerReferences" | "serviceCompanyConsuming" | "serviceConsumption" | "serviceFeeFix" | "serviceImportBudgets" | "sewageSelectedInfoFix" | "shipLanes" | "signatureBuildingComponent" | "snow" | "snow16bits" | "spawnLocationGroup" | "spawnLocationRefactor" | "stackedObjects" | "stalkerAchievement" | "staticObjectPrefab" | "statisticOverflowFix" | "statisticPrecisionFix" | "statisticUnifying" | "statisticsFix2" | "statisticsRefactor" | "statsLastFrameIndex" | "storageConditionReset" | "stormWater" | "stuckTrainFix" | "surfaceStates" | "taxRateArrayLength" | "taxiDispatchCenter" | "taxiFee" | "taxiServiceDistricts" | "taxiStandFlags" | "telecomNeed" | "temperatureBaseHeight" | "terrainGuidToHash" | "terrainInSaves" | "terrainWaterSnowCompression" | "timoSerializationFlow" | "totalExtractedResources" | "totalPathfindCost" | "tradeBalance" | "trafficBottleneckPosition" | "trafficBottlenecks" | "trafficFlowFixes" | "trafficImprovements" | "trafficLightGroups" | "trainPrefabFlags" | "trainRouteSecondaryModelFix" | "tramNavigationImprovement" | "transferRequestRefactoring" | "transmittedElectricity" | "transportInterval" | "transportLineFlags" | "transportLinePolicies" | "transportLoadingFactor" | "transportMaintenance" | "transportWaitTimer" | "tsunamiDirection" | "unemploymentByEducation" | "unlimitedMoneyAndUnlockAllOptions" | "unlockMapTilesOption" | "upkeepModifierRelative" | "usedPathfindMethods" | "utilityFeePrecision" | "waterConsumerFlags" | "waterConsumption" | "waterElectricityID" | "waterFee" | "waterFeeReset" | "waterGridNotNeeded" | "waterInterpolationFix" | "waterOverflowFix" | "waterParamsMigrated" | "waterPipeFlags" | "waterPipeFlowSim" | "waterPipePollution" | "waterPollution" | "waterSelectedInfoFix" | "waterTrade" | "waterfrontAmbience" | "weatherPhenomenonFix" | "windDirection" | "worldmapInSaves" | "xpMaximumStats" | "xpRewardRecord" | "yogaAreaFix" | "zoneAmbience" | "zoneHeightLimit", GameVersion>>;
  builds: readonly GameVersion[];
  current: GameVersion;
};
type VersionLike_ = Version | bigint | string;
type VersionName_ = keyof typeof VERSION_CONSTANTS;
interface WriterBlock_ {
  readonly start: number;
}
interface WriterOptions_ extends ContextOptions {
  entities?: EntityTable;
}
declare function bitsToFloat_(bits: number): number;
declare function checkPathBuffers_(bytes: Uint8Array, options?: Omit<DecodeOptions, "into">): Finding[];
declare function checkPathInformation_(records: readonly PathInformation[]): Finding[];
declare function complementFlags_(flags: number): number;
declare function decodePathBuffers_(bytes: Uint8Array, options?: DecodeOptions): PathBuffers;
declare function decodePathInformation_(bytes: Uint8Array, options?: ReaderOptions & {
  framing?: Framing;
}): PathInformation[];
declare function deserialize_<T extends Pick<ISerializable, "deserialize">>(bytes: Uint8Array, value: T, options?: ReaderOptions): T;
declare function detectLayout_(bytes: Uint8Array, options?: DetectOptions): DetectedLayout;
declare function diffPathBuffers_(a: PathBuffers, b: PathBuffers): Generator<PathDifference>;
declare function diffPathInformation_(a: readonly PathInformation[], b: readonly PathInformation[]): Generator<PathDifference>;
declare function encodePathBuffers_(input: PathBuffers | Iterable<Iterable<PathElement>>, options?: EncodeOptions & {
  into?: Uint8Array;
}): Uint8Array;
declare function encodePathInformation_(records: Iterable<PathInformation>, options?: EncodeOptions): Uint8Array;
declare function floatToBits_(value: number): number;
declare function formatFloatBits_(bits: number): string;
declare function fromHex_(text: string): Uint8Array;
declare function layoutsOf_(type: RawType): Layout[];
declare function migratePathBuffers_(bytes: Uint8Array, options: MigrateOptions): Migration;
declare function migratePathInformation_(bytes: Uint8Array, { from, to, framing, allowLoss }: MigrateOptions): Migration;
declare function parseInformationRows_(input: TextInput, progress?: Progress): Promise<PathInformation[]>;
declare function parsePathRows_(input: TextInput, options?: ParseOptions): Promise<ParsedRows>;
declare function patchPathBuffers_(bytes: Uint8Array, patch: RawPatch, options?: Omit<DecodeOptions, "into">): PatchReport & {
  bytes: Uint8Array;
};
declare const pathElementFlagSet_: FlagSet<"Action" | "Hangaround" | "Leader" | "PathStart" | "Return" | "Reverse" | "Secondary" | "WaitPosition">;
declare const pathFlagSet_: FlagSet<"AddDestination" | "Append" | "CachedObsolete" | "Debug" | "Divert" | "DivertObsolete" | "Failed" | "Obsolete" | "Pending" | "Scheduled" | "Stuck" | "Updated" | "WantsEvent">;
declare const pathMethodSet_: FlagSet<"Bicycle" | "BicycleParking" | "Boarding" | "CargoLoading" | "CargoTransport" | "Flying" | "MediumRoad" | "Offroad" | "Parking" | "Pedestrian" | "PublicTransportDay" | "PublicTransportNight" | "Road" | "SpecialParking" | "Taxi" | "Track">;
declare function readPathBuffer_(reader: IReader): PathElement[];
declare function readPathBuffers_(reader: IReader, options?: ReadBuffersOptions): PathElement[][];
declare function routeToElements_({ steps }: {
  steps: readonly {
    link: number;
    forward: boolean;
  }[];
}): PathElement[];
declare function serialize_(value: Pick<ISerializable, "serialize">, options?: WriterOptions): Uint8Array;
declare function toCsv_({ buffers, selected, detailsOf, save }: PathRows): Generator<string>;
declare function toHex_(bytes: Uint8Array, separator?: string): string;
declare function toJson_(rows: PathRows, heading: Heading): Generator<string>;
declare function toNdjson_(rows: PathRows): Generator<string>;
declare function tracedValue_({ bytes, type }: TracedField): string;
declare function writePathBuffer_(writer: IWriter, elements: readonly PathElement[], { allowLoss }?: Pick<WriteBuffersOptions, "allowLoss">): void;
declare function writePathBuffers_(writer: IWriter, buffers: Iterable<readonly PathElement[]> & {
  readonly length: number;
}, { framing, allowLoss }?: WriteBuffersOptions): void;
interface Archetype_ {
  readonly index: number;
  readonly firstEntity: number;
  readonly entityCount: number;
  readonly components: readonly ComponentType[];
}
interface Block_ {
  readonly type: ComponentType;
  readonly archetype: Archetype;
  readonly content: Uint8Array;
}
declare const BufferFormat_: {
  readonly Raw: 0;
  readonly CompressedLZ4: 1;
  readonly CompressedZStd: 2;
};
declare const ComponentKind_: {
  readonly Empty: 1;
  readonly ComponentData: 2;
  readonly BufferElementData: 4;
  readonly SharedComponentData: 8;
  readonly Enableable: 16;
  readonly Filtered: 32;
};
interface ComponentOptions_ {
  stride?: number;
}
interface ComponentProblem_ {
  readonly component: string;
  readonly error: PathpackError;
}
interface ComponentRow_<T> {
  readonly entity: number;
  readonly enabled: boolean;
  values: T[];
}
interface ComponentType_ {
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: number;
}
interface GenerateOptions_ {
  seed?: number;
  paths?: number;
  elements?: number;
  terrainBytes?: number;
  version?: VersionLike;
  progress?: Progress;
}
interface GenerateRawOptions_ extends Omit<GenerateOptions, "terrainBytes"> {
  type?: RawType;
  framing?: Framing;
}
interface GenerateSaveOptions_ extends GenerateOptions {
  container?: "package" | "stream";
  codecs?: Pick<Codecs, "crc32">;
}
interface GeneratedSave_ extends AsyncIterable<Uint8Array> {
  readonly packageId: string;
}
declare const OWNER_KINDS_: readonly OwnerKind[];
interface OpenOptions_ extends Partial<SaveLimits> {
  codecs?: Codecs;
  lenient?: boolean;
}
type OwnerKind_ = keyof typeof MARKERS | "other";
interface PackageEntry_ {
  readonly name: string;
  readonly stored: boolean;
  readonly crc32: number;
  readonly data: ByteSource;
  readonly headerOffset: number;
  readonly dataOffset: number;
  readonly recordOffset: number;
}
interface PathSelection_ extends BufferSelection {
  entities?: Iterable<number>;
  owners?: Iterable<OwnerKind>;
}
interface PlacedPath_ {
  parts: Point[][];
  unplaced: number;
}
interface ReadPathsOptions_ {
  keepGoing?: boolean;
}
interface RouteQueue_ {
  readonly segments: readonly number[];
  write(segments: readonly number[], edits: BufferEdits): void;
}
declare class Save_ {
  readonly source: ByteSource;
  readonly codecs: SaveCodecs;
  readonly options: OpenOptions;
  package: SavePackage | undefined;
  stream: ByteSource;
  origin: ByteSource;
  header: SaveHeader;
  context: Context;
  components: readonly ComponentType[];
  systems: readonly string[];
  archetypes: readonly Archetype[];
  archetypeBuffers: readonly BufferLocation[];
  systemBuffers: readonly BufferLocation[];
  hash: string;
  trailingSize: number;
  readonly limits: SaveLimits;
  private constructor();
  static open(input: ByteInput, options?: OpenOptions): Promise<Save>;
  get version(): Version;
  get entityCount(): number;
  archetypeOf(entity: number): Archetype | undefined;
  archetypesWith(component: string): Archetype[];
  readBuffer(location: BufferLocation): Promise<Uint8Array>;
  readTable(location: BufferLocation): Promise<Uint8Array>;
  readBlocks(archetype: Archetype): Promise<Block[]>;
  readerFor(bytes: Uint8Array): BinaryReader;
}
interface SaveCopy_ {
  save: Save;
  packageId: string | undefined;
}
declare class SaveGeometry_ {
  readonly problems: ComponentProblem[];
  private constructor();
  static read(save: Save, targets: Iterable<number>, also?: Iterable<Archetype>): Promise<SaveGeometry>;
  covers(archetype: Archetype): boolean;
  shapeOf(entity: number): number[];
  placePath(buffers: PathBuffers, buffer: number): PlacedPath;
}
declare class SaveHeader_ {
  version: Version;
  bufferFormat?: number | undefined;
  formatTags?: string[] | undefined;
  constructor(version?: Version, bufferFormat?: number | undefined, formatTags?: string[] | undefined);
  get compressed(): boolean;
  get systemsShareBuffer(): boolean;
  serialize(writer: IWriter): void;
  deserialize(reader: IReader): void;
}
interface SaveLimits_ {
  maxBufferSize: number;
  maxTableSize: number;
  maxTotalSize: number;
  maxEntities: number;
}
interface SavePackage_ {
  readonly entries: readonly PackageEntry[];
  readonly dataEntry: PackageEntry;
  readonly metadataEntry: PackageEntry | undefined;
  readonly directoryOffset: number;
  readonly directoryEnd: number;
}
interface SavePatch_ extends ElementEdits {
  select?: PathSelection;
  rows?: ParsedRows;
  repath?: boolean;
  progress?: Progress;
}
declare class SavePaths_ {
  readonly save: Save;
  readonly buffers: PathBuffers;
  readonly groups: PathGroup2[];
  readonly problems: ComponentProblem[];
  constructor(save: Save);
  get length(): number;
  get incomplete(): PathpackError | undefined;
  groupOf(buffer: number): PathGroup2;
  entityOf(buffer: number): number;
  bufferOf(entity: number): number;
  detailsOf(buffer: number): PathDetails;
  at(buffer: number): SavedPath;
  [Symbol.iterator](): Generator<SavedPath>;
}
interface SaveSummary_ extends PathFigures {
  city: string | null;
  population: number | null;
  version: string;
  packedVersion: string;
  formatTags: string[];
  save: string;
  entities: number;
  archetypes: number;
  owners: Partial<Record<OwnerKind, PathFigures>>;
  largestComponents: {
    name: string;
    bytes: number;
    entities: number;
  }[];
}
interface SavedPath_ extends PathDetails {
  elements: PathElement[];
}
interface SelfTestStep_ {
  step: string;
  passed: boolean;
  detail: string;
}
declare function applyStrideFilter_(plain: Uint8Array, stride: number): Uint8Array;
declare function checkSave_(save: Save, progress?: Progress): Promise<Finding[]>;
declare function diffSaves_(a: SavePaths, b: SavePaths): Promise<Iterable<PathDifference>>;
declare function generatePaths_(options?: Omit<GenerateOptions, "terrainBytes" | "version">): {
  buffers: PathBuffers;
  information: PathInformation[];
};
declare function generateRaw_({ type, framing, ...options }?: GenerateRawOptions): Uint8Array;
declare function generateSave_(options?: GenerateSaveOptions): GeneratedSave;
declare function openSave_(input: ByteInput, options?: OpenOptions): Promise<Save>;
declare function patchSave_(save: Save, patch: SavePatch): Promise<PatchReport & {
  save: Save;
}>;
declare function readComponent_<T extends Pick<ISerializable, "deserialize">>(save: Save, name: string, create: () => T, options?: ComponentOptions): Promise<ComponentRow<T>[]>;
declare function readGeometry_(save: Save, { targets }: PathBuffers): Promise<SaveGeometry>;
declare function readLaneGraph_(save: Save, targets?: Int32Array): Promise<{
  graph: PathGraph;
  geometry: SaveGeometry;
}>;
declare function readMetadata_(save: Save): Promise<Record<string, unknown>>;
declare function readPaths_(save: Save, { keepGoing }?: ReadPathsOptions): Promise<SavePaths>;
declare function readRouteQueue_(save: Save): Promise<RouteQueue | undefined>;
declare function saveToBytes_({ source }: Save): Promise<Uint8Array>;
declare function selectPaths_(paths: SavePaths, selection?: PathSelection): number[];
declare function selfTestSave_(input: ByteInput, options?: OpenOptions): Promise<SelfTestStep[]>;
declare function summarizeSave_(paths: SavePaths, progress?: Progress): Promise<SaveSummary>;
declare function undoStrideFilter_(filtered: Uint8Array, stride: number): Uint8Array;
declare function withFreshIds_(save: Save): Promise<SaveCopy>;
declare function writeComponent_<T extends ISerializable>(save: Save, name: string, rows: Iterable<ComponentRow<T>>, create: () => T, { stride }?: ComponentOptions): Promise<Save>;
declare class BorshReader_ extends BaseReader {
  constructor(input: Uint8Array | BinaryReader2, options?: ReaderOptions);
}
declare class BorshWriter_ extends BaseWriter {
  constructor(options?: WriterOptions);
  get length(): number;
  toBytes(): Uint8Array;
  writeBytes(bytes: Uint8Array): void;
}
declare function pathBufferField_(options?: ReaderOptions & {
  allowLoss?: boolean;
}): CustomField<PathElement[]>;
interface Adapter_ {
  ask(request: string, timeoutSeconds: number): Promise<string | Fault>;
  stop(gently: boolean): Promise<string>;
}
interface CheckOptions_ {
  seed?: number;
  runs?: number;
}
type Expectation_ = {
  group: "encode";
  bytes: Uint8Array;
} | {
  group: "decode";
  elements: PathElement[];
  mayRefuse: boolean;
} | {
  group: "damaged";
  error: PathpackError;
};
interface Failure_ extends Fault {
  request: string;
  before: string[];
  expected: string;
  stderr: string;
  reproduced: boolean;
  minimal: boolean;
}
interface Fault_ {
  kind: FaultKind;
  message: string;
  actual?: string;
  difference?: FieldDifference;
}
type FaultKind_ = "wrong-bytes" | "wrong-elements" | "refused-valid" | "accepted-damaged" | "junk" | "flood" | "crash" | "timeout";
interface FieldDifference_ {
  field: string;
  offset?: number;
  expected: string;
  actual: string;
}
type FuzzCase_ = {
  verb: "encode";
  version: Version;
  elements: readonly PathElement[];
} | {
  verb: "decode";
  version: Version;
  bytes: Uint8Array;
};
interface FuzzOptions_ extends Partial<Record<keyof typeof FUZZ_DEFAULTS, number>> {
  seed?: number;
  corpus?: boolean;
  replay?: readonly (readonly FuzzCase[])[];
  progress?: Progress;
}
interface FuzzReport_ {
  ok: boolean;
  seed: number;
  passed: number;
  skipped: number;
  groups: Record<Group, {
    passed: number;
    skipped: number;
  }>;
  failure: Failure | null;
}
declare const GATE_VERSIONS_: readonly Version[];
type LoadsAs_<T> = Partial<T> | ((value: T) => Partial<T>);
type OldWriter_<T> = {
  write(value: T, writer: IWriter): void;
  loadsAs?: LoadsAs<T>;
} & ({
  before: VersionLike;
} | {
  version: VersionLike;
});
interface SavedBytes_<T> {
  version: VersionLike;
  bytes: Uint8Array | string;
  loadsAs: Partial<T>;
}
interface Splice_ {
  at: number;
  remove: number;
  insert: number[];
}
type StartAdapter_ = () => Adapter;
interface Subject_<T extends ISerializable> {
  create(): T;
  values: {
    [Key in keyof T]?: Arbitrary<T[Key]>;
  } | Arbitrary<T>;
  loadsAs?: LoadsAs<T>;
  version?: VersionLike;
  formatTags?: readonly string[];
  older?: readonly (OldWriter<T> | SavedBytes<T>)[];
}
interface Vector_ {
  name: string;
  version: Version;
  bytes: Uint8Array;
  written?: PathElement[];
}
declare function adapterOf_(answer: (request: string) => string | Promise<string>): Adapter;
declare function applyDamage_(bytes: Uint8Array, splices: readonly Splice[]): Uint8Array;
declare function checkSerializable_<T extends ISerializable>(subject: Subject<T>, options?: CheckOptions): void;
declare function corpusCases_(): FuzzCase[];
declare const damage_: Arbitrary<Splice[]>;
declare function damagedBytes_(valid: Arbitrary<Uint8Array>): Arbitrary<Uint8Array>;
declare const deltaBits_: Arbitrary<[xBits: number, yBits: number]>;
declare function describeFailure_(failure: Failure): string[];
declare const elementFlags_: Arbitrary<number>;
declare const entityNumber_: Arbitrary<number>;
declare const exactConsumptionProperty_: ReadyMade;
declare function expectationOf_(request: FuzzCase): Expectation;
declare function expectedReply_(request: FuzzCase): string;
declare const float_: Arbitrary<number>;
declare const floatBits_: Arbitrary<number>;
declare function formatRequest_(request: FuzzCase): string;
declare function fromSavedCases_(text: string): FuzzCase[][];
declare function fuzzAdapter_(start: StartAdapter, options?: FuzzOptions): Promise<FuzzReport>;
declare const fuzzCase_: Arbitrary<FuzzCase>;
declare const gameVersion_: Arbitrary<Version>;
declare function justBefore_(gate: Version): Version;
declare function parseRequest_(line: string): FuzzCase;
declare const pathBuffer_: Arbitrary<PathElement[]>;
declare const pathElement_: Arbitrary<PathElement>;
declare function pathElementVectors_(layout: "newest" | "before-taxiDispatchCenter"): Vector[];
declare const pathInformation_: Arbitrary<PathInformation>;
declare const roundTripProperty_: ReadyMade;
declare const shortPathBuffer_: Arbitrary<PathElement[]>;
declare function toSavedCases_(failures: readonly Failure[]): string;
declare const truncationProperty_: ReadyMade;
interface CompiledYnd_ {
  network: YndNetwork;
  lost: string[];
  notDerived: readonly string[];
}
declare const GROUP_NODE_FLAGS_: FlagSet<"BetweenLevels" | "Roadblock" | "SwitchedOff">;
declare const GTA_V_RULES_: {
  readonly "dangling-link": "error";
  readonly "no-reverse-link": "error";
  readonly "mixed-link": "error";
  readonly "node-address": "error";
  readonly "node-order": "error";
  readonly "node-count": "error";
  readonly "junction-reference": "error";
  readonly limit: "error";
  readonly "lanes-not-mirrored": "warning";
  readonly "self-link": "warning";
  readonly "duplicate-link": "warning";
  readonly "outside-square": "warning";
  readonly "half-disabled": "warning";
  readonly "junction-order": "warning";
  readonly "record-order": "warning";
};
type GroupDifference_ = {
  readonly change: "added" | "removed" | "moved" | "changed";
  readonly message: string;
  readonly file: string;
  readonly line?: number;
  readonly group?: number;
  readonly node?: number;
  readonly fields?: Record<string, [before: unknown, after: unknown]>;
};
interface GroupExport_ {
  readonly game: GroupGame;
  readonly files: readonly {
    readonly name: string;
    readonly groups: PathGroup[];
  }[];
}
type GroupGame_ = "iii" | "vc";
interface GroupGraph_ {
  readonly nodes: readonly GroupWorldNode[];
  readonly links: readonly GroupWorldLink[];
  readonly externals: readonly GroupWorldExternal[];
  readonly openExternals: readonly GroupWorldExternal[];
  readonly removedNodes: readonly GroupWorldNode[];
}
interface GroupGraphSummary_ {
  placedGroups: number;
  nodes: number;
  links: number;
  joins: number;
  openExternals: number;
  components: number;
}
type GroupKind_ = (typeof GROUP_KINDS)[number];
type GroupLimitName_ = keyof typeof LIMITS;
interface GroupLimitUse_ {
  readonly name: GroupLimitName;
  readonly counts: string;
  readonly limit: number;
  readonly used: number;
  readonly excess: readonly {
    readonly where: GroupSourceLine;
    readonly value: number;
  }[];
}
type GroupLimits_ = Record<GroupLimitName, number>;
interface GroupNode_ {
  type: GroupNodeType;
  next: number;
  cross: number;
  x: number;
  y: number;
  z: number;
  width: number;
  left: number;
  right: number;
  speed?: number;
  flags?: number;
  spawnRate?: number;
  extra?: number;
  line?: number;
}
declare const GroupNodeFlags_: {
  readonly SwitchedOff: 1;
  readonly Roadblock: 2;
  readonly BetweenLevels: 4;
};
type GroupNodeType_ = (typeof GROUP_NODE_TYPES)[number];
interface GroupSourceLine_ {
  readonly file: string;
  readonly line?: number;
}
interface GroupWorld_ {
  readonly game: GroupGame;
  readonly files: readonly PathSectionFile[];
  readonly placed: readonly PlacedGroup[];
  readonly vehicle: GroupGraph;
  readonly pedestrian: GroupGraph;
  readonly findings: readonly Finding[];
}
interface GroupWorldExternal_ extends WorldPoint {
  node: number;
  readonly left: number;
  readonly right: number;
  readonly crossing: boolean;
}
interface GroupWorldJoin_ {
  readonly earlier: GroupWorldExternal;
  readonly later: GroupWorldExternal;
  readonly midpoint: Vector3;
}
interface GroupWorldLink_ {
  from: number;
  to: number;
  lanesForward: number;
  lanesBackward: number;
  readonly width: number;
  readonly crossing: boolean;
  readonly join?: GroupWorldJoin;
}
interface GroupWorldNode_ extends WorldPoint {
  readonly kind: GroupKind;
  readonly flags: number;
  readonly speed: number;
  readonly spawnRate: number;
  readonly width: number;
  readonly links: number[];
  deadEnd: boolean;
}
interface GroupWorldOptions_ extends PlacingOptions {
  game?: GroupGame;
}
interface GroupWorldSummary_ {
  game: GroupGame;
  files: number;
  groups: number;
  vehicle: GroupGraphSummary & {
    waterNodes: number;
    deadEnds: number;
    oneWayLinks: number;
    lanelessLinks: number;
  };
  pedestrian: GroupGraphSummary & {
    removedNodes: number;
  };
  limits: {
    name: GroupLimitName;
    counts: string;
    used: number;
    limit: number;
    headroom: number;
  }[];
}
type GtaVDifference_ = {
  change: "added" | "removed" | "changed" | "renumbered";
  message: string;
  node?: string;
  square?: number;
};
interface GtaVFigures_ {
  vehicle: {
    nodes: number;
    links: number;
  };
  pedestrian: {
    nodes: number;
    links: number;
  };
  linkRecords: number;
  junctions: number;
  bounds: {
    min: number[];
    max: number[];
  } | null;
  squares?: number;
  linksToSquaresNotGiven?: number;
  squaresNotGiven?: number[];
}
interface GtaVJsonOptions_ {
  onTruncated?(path: string): void;
}
interface GtaVLink_ {
  lanesForward: number;
  lanesBack: number;
  width: number;
  flags: number;
}
declare const GtaVLinkFlags_: {
  readonly Narrow: 1;
  readonly GpsBothWays: 2;
  readonly BlockIfNoLanes: 4;
  readonly Shortcut: 8;
  readonly NotForNavigation: 16;
};
interface GtaVListEdits_ {
  remove?: readonly number[];
  flags?: {
    region: GtaVRegion;
    set?: number;
    clear?: number;
  };
  repair?: boolean;
}
interface GtaVListLink_ extends GtaVLink {
  source: number;
  target: number;
  line?: number;
}
interface GtaVListNode_ extends GtaVNode {
  unused2?: number;
  unused10?: number;
  densityFraction?: number;
  streetLabel?: string;
  line?: number;
  address?: string;
}
interface GtaVNode_ extends GtaVPosition {
  flags: number;
  speed: number;
  special: number;
  density: number;
  street: number;
}
declare const GtaVNodeFlags_: {
  readonly Disabled: number;
  readonly Water: number;
  readonly Highway: number;
  readonly NoGps: number;
  readonly Tunnel: number;
  readonly CannotGoLeft: number;
  readonly LeftTurnOnly: number;
  readonly OffRoad: number;
  readonly CannotGoRight: number;
  readonly NoBigVehicles: number;
  readonly KeepLeft: number;
  readonly KeepRight: number;
  readonly SlipLane: number;
  readonly Junction: number;
  readonly HeightMap: number;
  readonly OriginallyEnabled: number;
  readonly CurrentlyEnabled: number;
  readonly Runtime0: number;
  readonly Runtime1: number;
  readonly Runtime2: number;
};
type GtaVNodeKind_ = "vehicle" | "pedestrian";
interface GtaVOtherSection_ {
  name: string;
  lines: string[];
}
interface GtaVPathList_ {
  nodes: GtaVListNode[];
  links: GtaVListLink[];
  otherSections?: GtaVOtherSection[];
}
type GtaVPaths_ = {
  squares: readonly YndSquare[];
} | GtaVPathList;
interface GtaVPathsXml_ extends GtaVPathList {
  skipped: Map<string, number>;
}
interface GtaVPosition_ {
  x: number;
  y: number;
  z: number;
}
interface GtaVRegion_ {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}
type GtaVRule_ = keyof typeof GTA_V_RULES;
interface LevelListEntry_ {
  readonly role: "ide" | "ipl";
  readonly path: string;
  readonly line: number;
}
interface ModelPlacement_ {
  readonly modelId: number;
  readonly line: number;
  readonly pose?: Pose;
  readonly hasInterior?: boolean;
  readonly hasDecimalCommas?: boolean;
}
type NewGtaVNode_ = GtaVPosition & Partial<GtaVNode>;
interface PathGroup_ {
  kind: GroupKind;
  modelId: number;
  modelName?: string;
  nodes: GroupNode[];
  line?: number;
}
interface PathSectionFile_ {
  readonly name: string;
  readonly role?: "ide" | "ipl";
  readonly game?: GroupGame;
  groups: PathGroup[];
  readonly placements: readonly ModelPlacement[];
  readonly models: ReadonlyMap<number, string>;
  readonly findings: readonly Finding[];
  readonly sections: readonly Section[];
  readonly text: ExactText;
}
interface PathSectionOptions_ {
  name?: string;
  role?: "ide" | "ipl";
  recover?: boolean;
  maxLines?: number;
}
interface PlacedGroup_ {
  readonly group: PathGroup;
  readonly file: string;
  readonly placement?: GroupSourceLine;
  readonly positions: readonly Vector3[];
}
interface ReadPathsXmlOptions_ {
  file?: string;
  maxSize?: number;
  progress?: Progress;
}
interface ReadYndOptions_ extends YndIdentity {
  codecs?: Codecs;
  maxSize?: number;
}
interface ReadYndXmlOptions_ extends YndIdentity {
  maxSize?: number;
  onStreetText?(text: string): void;
  onTruncated?(line: number): void;
}
interface ViceCityConversion_ {
  readonly bytes: Uint8Array;
  readonly world: GroupWorld;
  readonly losses: string[];
}
interface YndAddress_ {
  area: number;
  id: number;
}
interface YndContent_ {
  tag: number;
  vehicleNodes: number;
  pedestrianNodes: number;
  nodes: YndNode[];
  junctions: YndJunction[];
  references: YndReference[];
  reserved?: Uint8Array;
}
interface YndEditOptions_ {
  newSquares?: readonly number[];
}
interface YndEditResult_ {
  network: YndNetwork;
  changed: YndSquare[];
  addressOf(before: YndAddress): YndAddress | undefined;
}
declare class YndEditor_ {
  readonly changes: string[];
  constructor(network: YndNetwork, options?: YndEditOptions);
  addNode(fields: NewGtaVNode): YndAddress;
  removeNode(address: YndAddress): void;
  moveNode(address: YndAddress, position: GtaVPosition): void;
  updateNode(address: YndAddress, fields: Partial<Omit<GtaVNode, keyof GtaVPosition>>): void;
  addLink(from: YndAddress, to: YndAddress, fields?: Partial<GtaVLink>): void;
  removeLink(from: YndAddress, to: YndAddress): void;
  setFlags(region: GtaVRegion, { set, clear }: {
    set?: number;
    clear?: number;
  }): number;
  repair(): void;
  finish(): YndEditResult;
}
interface YndJunction_ {
  x: number;
  y: number;
  minZ: number;
  maxZ: number;
  columns: number;
  rows: number;
  heights: Uint8Array;
}
interface YndLink_ extends GtaVLink, YndAddress {
  length: number;
  tilt: number;
  tiltFalloff: number;
  deadEnd: number;
}
type YndLinkState_ = "paired" | "outside" | "dangling" | "one-sided";
declare class YndNetwork_ {
  readonly isIsland: boolean;
  readonly squares: readonly YndSquare[];
  constructor(squares: readonly YndSquare[], isIsland?: boolean);
  square(area: number): YndSquare | undefined;
  node({ area, id }: YndAddress): YndNode | undefined;
  forEachNode(visit: (node: YndNode, address: YndAddress, square: YndSquare) => void): void;
  stateOf(from: YndAddress, link: YndLink): YndLinkState;
  lacks(area: number): boolean;
  numberOf(area: number): number;
  nameOf({ area, id }: YndAddress): string;
}
interface YndNode_ extends GtaVNode, YndAddress {
  group: number;
  heuristic: number;
  deadEnd: number;
  links: YndLink[];
  reserved?: Uint8Array;
}
interface YndReference_ extends YndAddress {
  junction: number;
  unknown: number;
}
declare class YndSquare_ {
  readonly number: number;
  readonly origin: YndOrigin;
  constructor(number: number, content: YndContent | (() => YndContent), origin?: YndOrigin);
  get area(): number;
  get isIsland(): boolean;
  get fileName(): string;
  get content(): YndContent;
}
declare function buildGroupWorld_(files: readonly PathSectionFile[], options?: GroupWorldOptions): GroupWorld;
declare function checkGroupWorld_(world: GroupWorld, raised?: Partial<GroupLimits>): Finding[];
declare function checkGtaVPathList_({ nodes, links }: GtaVPathList, file?: string): Finding[];
declare function checkYndNetwork_(network: YndNetwork): Finding[];
declare function convertToViceCity_(source: GroupWorld, name?: string): ViceCityConversion;
declare function diffGtaVPaths_(a: YndNetwork | GtaVPathList, b: YndNetwork | GtaVPathList): Generator<GtaVDifference>;
declare function diffPathSections_(before: Files, after: Files): GroupDifference[];
declare function editGtaVPathList_(list: GtaVPathList, edits: GtaVListEdits): {
  list: GtaVPathList;
  changes: string[];
};
declare function encodePathSection_(groups: readonly PathGroup[], game: GroupGame): Uint8Array;
declare function groupGraphComponents_({ nodes, links }: GroupGraph): number[][];
declare function groupLimitsOf_(game: GroupGame): GroupLimits;
declare function groupWorldGraph_({ vehicle, pedestrian }: GroupWorld): PathGraph;
declare function groupsFromText_(input: Uint8Array | string, game?: GroupGame): GroupExport;
declare function groupsToCsv_({ game, files }: GroupExport): Generator<string>;
declare function groupsToJson_({ game, files }: GroupExport): string;
declare function groupsToNdjson_({ game, files }: GroupExport): Generator<string>;
declare function gtaVFigures_(paths: YndNetwork | GtaVPathList): GtaVFigures;
declare function gtaVFromJson_(input: Uint8Array | string, { onTruncated }?: GtaVJsonOptions): GtaVPaths;
declare function gtaVGraph_(list: GtaVPathList): PathGraph;
declare const gtaVLinkFlagSet_: FlagSet<"BlockIfNoLanes" | "GpsBothWays" | "Narrow" | "NotForNavigation" | "Shortcut">;
declare const gtaVNodeFlagSet_: FlagSet<"CannotGoLeft" | "CannotGoRight" | "CurrentlyEnabled" | "Disabled" | "HeightMap" | "Highway" | "Junction" | "KeepLeft" | "KeepRight" | "LeftTurnOnly" | "NoBigVehicles" | "NoGps" | "OffRoad" | "OriginallyEnabled" | "Runtime0" | "Runtime1" | "Runtime2" | "SlipLane" | "Tunnel" | "Water">;
declare function gtaVNodeKind_({ special }: Pick<GtaVNode, "special">): GtaVNodeKind;
declare function gtaVStreetHash_(label: string): number;
declare function gtaVToJson_(paths: GtaVPaths): Generator<string>;
declare function measureGroupLimits_(world: GroupWorld, raised?: Partial<GroupLimits>): GroupLimitUse[];
declare function nullGroupNode_(game: GroupGame): GroupNode;
declare function readDynamicModels_(bytes: Uint8Array): Set<string>;
declare function readGtaVPathsIpl_(input: Uint8Array | string, { file, maxLines }?: {
  file?: string;
  maxLines?: number;
}): GtaVPathList;
declare function readGtaVPathsXml_(input: ByteInput, options?: ReadPathsXmlOptions): Promise<GtaVPathsXml>;
declare function readLevelList_(bytes: Uint8Array, name?: string): {
  entries: LevelListEntry[];
  findings: Finding[];
};
declare function readPathSections_(input: Uint8Array | string, options?: PathSectionOptions): PathSectionFile;
declare function readYnd_(bytes: Uint8Array, options?: ReadYndOptions): YndSquare;
declare function readYndXml_(input: ByteInput, options?: ReadYndXmlOptions): Promise<YndSquare>;
declare function summarizeGroupWorld_(world: GroupWorld, raised?: Partial<GroupLimits>): GroupWorldSummary;
declare function writeGtaVPathsIpl_(list: GtaVPathList, { original }?: {
  original?: Uint8Array;
}): Uint8Array;
declare function writePathSections_(file: PathSectionFile, game?: GroupGame | undefined): Uint8Array;
declare function writeYnd_(square: YndSquare, options?: {
  codecs?: Codecs;
}): Uint8Array;
declare function writeYndXml_({ content, origin, fileName }: YndSquare): string;
declare function yndAreaAt_(x: number, y: number): number;
declare function yndAreaBounds_(area: number): GtaVRegion;
declare function yndFromPathList_(list: GtaVPathList, { island }?: {
  island?: boolean;
}): CompiledYnd;
declare function yndLinkFlagBytes_({ flags, tilt, tiltFalloff, deadEnd, width, lanesBack, lanesForward, }: YndLink): number[];
declare function yndNetworks_(squares: readonly YndSquare[]): YndNetwork[];
declare function yndNodeFlagBytes_({ flags, group, special, heuristic, density, deadEnd, speed }: YndNode): number[];
declare function yndPathList_(network: YndNetwork): GtaVPathList;
declare function yndToPathsIpl_(network: YndNetwork): {
  list: GtaVPathList;
  lost: string[];
};
interface GraphLinks_ {
  readonly count: number;
  readonly ids: Int32Array;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly networks: Uint8Array;
  readonly forward: Uint8Array;
  readonly backward: Uint8Array;
  readonly shortcut: Uint8Array;
  readonly notForNavigation: Uint8Array;
  readonly flags: Uint32Array;
  readonly flagNames: readonly string[];
  readonly curves: Float32Array;
}
interface GraphNodes_ {
  readonly count: number;
  readonly names: readonly string[];
  readonly positions: Float64Array;
  readonly networks: Uint8Array;
  readonly disabled: Uint8Array;
  readonly flags: Uint32Array;
  readonly flagNames: readonly string[];
  readonly numbers: Readonly<Record<string, Float64Array>>;
}
type MapPoint_ = readonly [x: number, y: number];
declare const NETWORKS_: readonly ["vehicle", "pedestrian", "water", "track", "other"];
type Network_ = (typeof NETWORKS)[number];
interface NewLink_ {
  from: number;
  to: number;
  id?: number;
  network?: Network;
  forward?: number;
  backward?: number;
  shortcut?: boolean;
  notForNavigation?: boolean;
  flags?: number;
  curve?: ArrayLike<number>;
}
interface NewNode_ {
  position: Readonly<Point>;
  name?: string;
  network?: Network;
  disabled?: boolean;
  flags?: number;
  numbers?: Readonly<Record<string, number>>;
}
interface PathGraph_ {
  readonly nodes: GraphNodes;
  readonly links: GraphLinks;
}
type Point_ = [x: number, y: number, z: number];
declare const ROUTE_MODES_: readonly ["car", "boat", "foot"];
interface Route_ {
  readonly length: number;
  readonly nodes: readonly number[];
  readonly points: readonly Point[];
  readonly steps: readonly RouteStep[];
}
type RouteMode_ = (typeof ROUTE_MODES)[number];
interface RouteOptions_ {
  mode?: RouteMode;
  includeDisabled?: boolean;
  includeNotForNavigation?: boolean;
}
interface RouteStep_ {
  readonly link: number;
  readonly forward: boolean;
}
declare class Router_ {
  constructor(graph: PathGraph, { mode, includeDisabled, includeNotForNavigation }?: RouteOptions);
  nearest([x, y]: MapPoint): number | undefined;
  between(start: number, goal: number): Route | undefined;
}
declare function buildPathGraph_(nodes: readonly NewNode[], links: readonly NewLink[], { nodeFlags, linkFlags }?: {
  nodeFlags?: readonly string[];
  linkFlags?: readonly string[];
}): PathGraph;
declare function findRoute_(graph: PathGraph, from: MapPoint, to: MapPoint, options?: RouteOptions): Route | undefined;
declare function pointOnCurve_(curve: ArrayLike<number>, t: number): Point;
declare function positionOf_({ nodes }: PathGraph, node: number): Point;
declare function sampleCurve_(curve: ArrayLike<number>, from: number, to: number): Point[];
interface Grid_ {
  readonly origin: number;
  readonly size: number;
  readonly side: number;
  readonly first?: number;
}
interface Mark_ {
  readonly finding: Finding;
  readonly position?: Readonly<Point>;
}
interface SaveSceneOptions_ {
  selected?: readonly number[];
  findings?: readonly Finding[];
  title?: string;
  onProblem?(problem: ComponentProblem): void;
}
interface Scene_ {
  readonly title: string;
  readonly subtitle: string;
  readonly graph: PathGraph;
  readonly marks: readonly Mark[];
  readonly grid?: Grid;
  readonly paths?: ScenePaths;
  readonly route?: readonly Point[];
  readonly flag?: string;
}
interface ScenePaths_ {
  readonly entities: Int32Array;
  readonly owners: Uint8Array;
  readonly ownerNames: readonly string[];
  readonly offsets: Int32Array;
  readonly places: Int32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly flags: Uint8Array;
  readonly flagNames: readonly string[];
  readonly spotEntities: Int32Array;
  readonly spotPositions: Float32Array;
  readonly unplaced: number;
}
declare function graphScene_(graph: PathGraph, parts: Pick<Scene, "title"> & Partial<Scene>): Scene;
declare function graphToGeoJson_(graph: PathGraph): Generator<string>;
declare function pathsToGeoJson_(paths: SavePaths, geometry: SaveGeometry, selected?: Iterable<number>, onUnplaced?: (count: number) => void): Generator<string>;
declare function routeToGeoJson_({ points, length }: Route): Generator<string>;
declare function saveScene_(paths: SavePaths, options?: SaveSceneOptions): Promise<Scene>;
declare function sceneToHtml_(scene: Scene, { deflateRaw }?: Codecs): Promise<string>;
declare function sceneToSvg_(scene: Scene): string;
declare class AdapterProcess_ {
  constructor([program, ...args]: readonly string[]);
  ask(request: string, timeoutSeconds: number): Promise<string | Fault>;
  stop(gently: boolean): Promise<string>;
}
type Content_ = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;
declare class DiskFile_ {
  readonly path: string;
  readonly size: number;
  constructor(path: string, stats: BigIntStats);
  read(offset: number, length: number): Promise<Uint8Array>;
  assertUnchanged(): void;
  isSameFileAs(stats: BigIntStats): boolean;
}
interface OutputFile_ {
  readonly path: string;
  readonly content: Content;
  verify?(staged: ByteSource): Promise<void>;
}
interface WriteOptions_ {
  force?: boolean;
  inPlace?: boolean;
  inputs?: readonly DiskFile[];
}
interface WriteSaveOptions_ extends Pick<WriteOptions, "force" | "inPlace"> {
  keepIds?: boolean;
}
interface Written_ {
  path: string;
  backup?: string;
}
declare const nodeCodecs_: Codecs;
declare function openFile_(path: string): Promise<InputFile>;
declare function openSaveFile_(path: string, options?: OpenOptions): Promise<Save>;
declare function rollBack_(folder: string): Promise<string[] | undefined>;
declare function writeFiles_(files: readonly OutputFile[], options?: WriteOptions): Promise<Written[]>;
declare function writeSaveFile_(path: string, save: Save, options?: WriteSaveOptions): Promise<Written[]>;
declare abstract class BaseReader {
  readonly context: Context;
  readonly lenient: boolean;
  offset: number;
  constructor(limit: number, { version, purpose, formatTags, lenient, entities }: ReaderOptions);
  get remaining(): number;
  readBool(name?: FieldName): boolean;
  readByte(name?: FieldName): number;
  readSByte(name?: FieldName): number;
  readInt16(name?: FieldName): number;
  readUInt16(name?: FieldName): number;
  readInt32(name?: FieldName): number;
  readUInt32(name?: FieldName): number;
  readInt64(name?: FieldName): bigint;
  readUInt64(name?: FieldName): bigint;
  readFloat(name?: FieldName): number;
  readFloatBits(name?: FieldName): number;
  readDouble(name?: FieldName): number;
  readChar(name?: FieldName): string;
  readString(name?: FieldName): string;
  readEntity(name?: FieldName): EntityRef;
  readBytes(length: number, name?: FieldName): Uint8Array;
  readFloat2(name?: FieldName): Vector2;
  readFloat3(name?: FieldName): Vector3;
  readFloat4(name?: FieldName): Vector4;
  readInt2(name?: FieldName): Vector2;
  readInt3(name?: FieldName): Vector3;
  readInt4(name?: FieldName): Vector4;
  readBool2(name?: FieldName): Vector2<boolean>;
  readBool3(name?: FieldName): Vector3<boolean>;
  readBool4(name?: FieldName): Vector4<boolean>;
  readQuaternion(name?: FieldName): Quaternion;
  readColor(name?: FieldName): Color;
  readColor32(name?: FieldName): Color;
  readHash128(name?: FieldName): Hash128;
  readBezier(name?: FieldName): Bezier4x3;
  read<T extends Pick<ISerializable, "deserialize">>(value: T, name?: FieldName): T;
  field<T>(name: FieldName | undefined, body: (reader: IReader) => T): T;
  readCount(minItemSize: number, name?: FieldName): number;
  readArray<T>(count: number, readItem: (reader: IReader) => T, name?: FieldName): T[];
  readList<T>(readItem: (reader: IReader) => T, name?: FieldName, minItemSize?: number): T[];
  begin(name?: FieldName): ReaderBlock;
  end({ start, size, outerEnd }: ReaderBlock): void;
  skip(length: number): void;
  expectEnd(): void;
  error(code: ErrorCode, reason: string, details?: ErrorDetails): PathpackError;
}
declare abstract class BaseWriter {
  readonly context: Context;
  constructor(options: WriterOptions);
  abstract readonly length: number;
  abstract toBytes(): Uint8Array;
  abstract writeBytes(bytes: Uint8Array): void;
  writeBool(value: boolean): void;
  writeByte(value: number): void;
  writeSByte(value: number): void;
  writeInt16(value: number): void;
  writeUInt16(value: number): void;
  writeInt32(value: number): void;
  writeUInt32(value: number): void;
  writeInt64(value: bigint): void;
  writeUInt64(value: bigint): void;
  writeFloat(value: number): void;
  writeFloatBits(bits: number): void;
  writeDouble(value: number): void;
  writeChar(value: string): void;
  writeString(value: string): void;
  writeEntity(value: EntityRef): void;
  writeFloat2({ x, y }: Vector2): void;
  writeFloat3({ x, y, z }: Vector3): void;
  writeFloat4({ x, y, z, w }: Vector4): void;
  writeInt2({ x, y }: Vector2): void;
  writeInt3({ x, y, z }: Vector3): void;
  writeInt4({ x, y, z, w }: Vector4): void;
  writeBool2({ x, y }: Vector2<boolean>): void;
  writeBool3({ x, y, z }: Vector3<boolean>): void;
  writeBool4({ x, y, z, w }: Vector4<boolean>): void;
  writeQuaternion(value: Quaternion): void;
  writeColor({ r, g, b, a }: Color): void;
  writeColor32({ r, g, b, a }: Color): void;
  writeHash128({ x, y, z, w }: Hash128): void;
  writeBezier({ a, b, c, d }: Bezier4x3): void;
  write(value: Pick<ISerializable, "serialize">): void;
  writeArray<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void;
  writeList<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void;
  begin(): WriterBlock;
  end({ start }: WriterBlock): void;
}
interface Zstd {
  compress(bytes: Uint8Array, level: number): Uint8Array;
  decompress(frame: Uint8Array, size: number): Uint8Array;
}
interface ReadBuffersOptions {
  framing?: Framing;
  count?: number;
}
interface WriteBuffersOptions {
  framing?: Framing;
  allowLoss?: boolean;
}
declare const FRAMINGS: readonly ["buffers", "block", "elements"];
interface Columns {
  bufferCount: number;
  offsets: Int32Array;
  targets: Int32Array;
  xBits: Int32Array;
  yBits: Int32Array;
  flags: Uint8Array;
}
interface RowDetails {
  entity: number;
  owner: string;
  pathOwner?: PathOwner;
  information?: PathInformation;
}
interface BufferSelection {
  buffers?: Iterable<number>;
  targets?: Iterable<number>;
  findings?: Iterable<PathRule>;
}
declare const RAW_TYPES: readonly ["path-element", "path-information"];
type WireType = "bool" | "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "u64" | "i64" | "f32" | "f64" | "char" | "entity" | "bytes";
declare class GameVersion {
  readonly packed: bigint;
  readonly extra: number;
  constructor(packed: bigint, extra?: number);
  static parse(text: string): Version;
  static from(version: VersionLike): Version;
  get major(): number;
  get minor(): number;
  get build(): number;
  get releaseType(): number;
  get increment(): number;
  get buildDay(): number;
  get buildTime(): number;
  get label(): string;
  isAtLeast(gate: Version): boolean;
  equals(other: Version): boolean;
  compare(other: Version): -1 | 0 | 1;
  valueOf(): bigint;
  toString(): string;
  toJSON(): string;
}
declare const VERSION_CONSTANTS: {
  MS9_0: bigint;
  newPrefabID: bigint;
  waterElectricityID: bigint;
  tramNavigationImprovement: bigint;
  cityStatistics: bigint;
  shipLanes: bigint;
  lanePosition: bigint;
  waterPollution: bigint;
  parkingLaneImprovement: bigint;
  parkingLaneImprovement2: bigint;
  stormWater: bigint;
  buildingOptions: bigint;
  damageTypes: bigint;
  aircraftNavigation: bigint;
  notificationData: bigint;
  educationTrading: bigint;
  electricityTrading: bigint;
  seekerReferences: bigint;
  carLaneBlockage: bigint;
  destroyedCleared: bigint;
  airplaneAirways: bigint;
  staticObjectPrefab: bigint;
  iconClusteringData: bigint;
  snow: bigint;
  savedStatistics: bigint;
  healthcareImprovement: bigint;
  extractedResources: bigint;
  roadFlags: bigint;
  savedStatisticsFix: bigint;
  averageTaxRate: bigint;
  compositionFlagRefactoring: bigint;
  modifierRefactoring: bigint;
  taxRateArrayLength: bigint;
  disasterResponse: bigint;
  evacuationTransport: bigint;
  healthcareImprovement2: bigint;
  healthcareNotifications: bigint;
  tsunamiDirection: bigint;
  policeImprovement: bigint;
  policeImprovement2: bigint;
  policeImprovement3: bigint;
  dangerTimeout: bigint;
  naturalResourceUsedAmounts: bigint;
  householdRandomSeedRemoved: bigint;
  chirpLikes: bigint;
  marriages: bigint;
  maintenanceImprovement: bigint;
  garbageProcessing: bigint;
  industrialWaste: bigint;
  mailProcessing: bigint;
  routePolicies: bigint;
  routeVehicleInterval: bigint;
  nextLaneSignal: bigint;
  trafficLightGroups: bigint;
  loanComponent: bigint;
  cityStatDeltas: bigint;
  xpMaximumStats: bigint;
  electricityFeeEffect: bigint;
  transportMaintenance: bigint;
  taxiDispatchCenter: bigint;
  transportLoadingFactor: bigint;
  cellMapLengths: bigint;
  waterTrade: bigint;
  randomTrafficTypes: bigint;
  modifiedSpeedLimit: bigint;
  savegameTerrainReference: bigint;
  electricityFlashFix: bigint;
  waterSelectedInfoFix: bigint;
  localizationIndex: bigint;
  sewageSelectedInfoFix: bigint;
  leftHandTrafficOption: bigint;
  stalkerAchievement: bigint;
  TLCAchievement: bigint;
  transportLinePolicies: bigint;
  accidentInvolvedFrame: bigint;
  trafficImprovements: bigint;
  statisticsRefactor: bigint;
  cityNameInConfig: bigint;
  cameraPosition: bigint;
  netUpkeepCost: bigint;
  zoneAmbience: bigint;
  obsoletePrefabFix: bigint;
  forestAmbience: bigint;
  spawnLocationRefactor: bigint;
  bottleneckNotification: bigint;
  waterConsumption: bigint;
  transmittedElectricity: bigint;
  harvestedResources: bigint;
  batteryRework: bigint;
  timoSerializationFlow: bigint;
  editorMapTiles: bigint;
  garbageFacilityRefactor: bigint;
  garbageFacilityRefactor2: bigint;
  statisticsFix2: bigint;
  levelCrossing: bigint;
  groundPollutionDelta: bigint;
  climateWind: bigint;
  creatureTargetDirection: bigint;
  creatureTargetDirection2: bigint;
  pathfindImprovement: bigint;
  climateSolarMultiplier: bigint;
  divertResources: bigint;
  totalPathfindCost: bigint;
  temperatureBaseHeight: bigint;
  cornerBuildings: bigint;
  taxiStandFlags: bigint;
  transportLineFlags: bigint;
  transferRequestRefactoring: bigint;
  dispatchRefactoring: bigint;
  mapTileCompleteFix: bigint;
  officeFix: bigint;
  terrainInSaves: bigint;
  saveCompression: bigint;
  noAutoPaybackLoans: bigint;
  loanLastModified: bigint;
  resourceConcentration: bigint;
  needsJobOptimization: bigint;
  serviceImportBudgets: bigint;
  pathfindAccessRestriction: bigint;
  transportWaitTimer: bigint;
  currentVehicleRefactoring: bigint;
  areaLaneComponent: bigint;
  waterFee: bigint;
  trafficFlowFixes: bigint;
  animationStateFix: bigint;
  totalExtractedResources: bigint;
  waterOverflowFix: bigint;
  officePropertyComponent: bigint;
  unemploymentByEducation: bigint;
  statsLastFrameIndex: bigint;
  netInfoviewImprovements: bigint;
  netPollutionAccumulation: bigint;
  naturalResourceRenewalRate: bigint;
  trafficBottlenecks: bigint;
  usedPathfindMethods: bigint;
  trafficBottleneckPosition: bigint;
  boardingTest: bigint;
  taxiServiceDistricts: bigint;
  electricityImprovements: bigint;
  naturalDisasterOption: bigint;
  randomTrafficFlags: bigint;
  electricityImprovements2: bigint;
  unlimitedMoneyAndUnlockAllOptions: bigint;
  tradeBalance: bigint;
  waterInterpolationFix: bigint;
  taxiFee: bigint;
  storageConditionReset: bigint;
  companyNotifications: bigint;
  randomChirpLikes: bigint;
  resource32bitFix: bigint;
  pathfindState: bigint;
  populationComponent: bigint;
  laneElevation: bigint;
  batteryRework2: bigint;
  parkingRotation: bigint;
  landfillVehicles: bigint;
  powerPlantConsumption: bigint;
  stackedObjects: bigint;
  electricityStats: bigint;
  batteryStats: bigint;
  batteryLastFlow: bigint;
  powerPlantLastFlow: bigint;
  trainPrefabFlags: bigint;
  residentialDemandSplit: bigint;
  residentialDemandSplitUI: bigint;
  serviceConsumption: bigint;
  editorContainerGroupIndex: bigint;
  laneSubFlow: bigint;
  penaltyCounter: bigint;
  buildableArea: bigint;
  boneRelativeObjects: bigint;
  extractorSubAreas: bigint;
  demandFactorCountSerialization: bigint;
  animalNavigation: bigint;
  waterPipeFlowSim: bigint;
  waterPipePollution: bigint;
  continuousChirpLikes: bigint;
  companyDemandOptimization: bigint;
  flowJobImprovements: bigint;
  utilityFeePrecision: bigint;
  enableableCrimeVictim: bigint;
  prefabRefAbuseFix: bigint;
  terrainWaterSnowCompression: bigint;
  saveOptimizations: bigint;
  happinessFactorSerialization: bigint;
  trainRouteSecondaryModelFix: bigint;
  pollutionFloatFix: bigint;
  waterPipeFlags: bigint;
  enableableLocked: bigint;
  lightningSimulation: bigint;
  pedestrianBorderCost: bigint;
  passengerWaitTimeCost: bigint;
  passengerWaitTimeCost2: bigint;
  editorContainerFix: bigint;
  telecomNeed: bigint;
  outsideConnNames: bigint;
  weatherPhenomenonFix: bigint;
  stuckTrainFix: bigint;
  roadSideConnectionImprovements: bigint;
  outsideConnectionRemoteness: bigint;
  serviceFeeFix: bigint;
  zoneHeightLimit: bigint;
  pillarTerrainModification: bigint;
  buildingEfficiencyRework: bigint;
  reverseServiceRequests: bigint;
  reverseServiceRequests2: bigint;
  policeShiftEstimate: bigint;
  signatureBuildingComponent: bigint;
  waterGridNotNeeded: bigint;
  missingOwnerFix: bigint;
  waterConsumerFlags: bigint;
  dangerLevel: bigint;
  cityTradeCost: bigint;
  pollutionMultiplierChange: bigint;
  upkeepModifierRelative: bigint;
  commuterOriginalFrom: bigint;
  meshGroups: bigint;
  buildableAreaFix: bigint;
  serviceCompanyConsuming: bigint;
  surfaceStates: bigint;
  groundWaterPollutionFix: bigint;
  meshColors: bigint;
  constructionProgress: bigint;
  homelessPark: bigint;
  transportInterval: bigint;
  terrainGuidToHash: bigint;
  snow16bits: bigint;
  worldmapInSaves: bigint;
  laneCountOverflowFix: bigint;
  plantUpdateFrame: bigint;
  fenceColors: bigint;
  statisticOverflowFix: bigint;
  yogaAreaFix: bigint;
  garbageProducerFlags: bigint;
  residentPseudoRandomFix: bigint;
  laneDirectionNetObject: bigint;
  spawnLocationGroup: bigint;
  resetNegativeResource: bigint;
  xpRewardRecord: bigint;
  statisticPrecisionFix: bigint;
  obsoleteNetPrefabs: bigint;
  waterfrontAmbience: bigint;
  forestAmbientFix: bigint;
  happinessAdjustRefactoring: bigint;
  resourcePileFixes: bigint;
  placeholderCleanup: bigint;
  obsoleteNetLanePrefabs: bigint;
  requestDispatchIndex: bigint;
  averageHealth: bigint;
  windDirection: bigint;
  constructionSpeed: bigint;
  pathfindRestrictions: bigint;
  economyFix: bigint;
  unlockMapTilesOption: bigint;
  saveGameUsedMods: bigint;
  waterFeeReset: bigint;
  cacheRouteColors: bigint;
  homelessFix: bigint;
  clearMovingInHousehold: bigint;
  removeGroundPollutionDelta: bigint;
  statisticUnifying: bigint;
  addNightForestAmbienceSound: bigint;
  saveRadioStations: bigint;
  addMinimumWorkersLimit: bigint;
  findJobOptimize: bigint;
  roadPatchImprovements: bigint;
  countHouseholdDataFix: bigint;
  deathFix: bigint;
  deathWaveMitigation: bigint;
  waterParamsMigrated: bigint;
  garbageFeeReset: bigint;
};
interface DetectOptions {
  type?: RawType;
  framing?: Framing;
  lenient?: boolean;
}
type TextInput = ByteInput | string;
type Progress = (done: number, total: number) => void;
interface ParseOptions {
  labels?: boolean;
  progress?: Progress;
}
interface Heading {
  format: string;
  version: string;
}
declare const MARKERS: {
  "route-segment": string;
  pedestrian: string;
  bicycle: string;
  car: string;
  train: string;
  watercraft: string;
  aircraft: string;
  request: string;
  citizen: string;
};
type BufferEdits = Map<BufferLocation, Uint8Array>;
type SaveCodecs = Required<Pick<Codecs, "zstd" | "crc32">>;
interface BufferLocation {
  readonly name: string;
  readonly compressed: boolean;
  readonly offset: number;
  readonly dataOffset: number;
  readonly end: number;
  readonly size: number;
}
interface PathGroup2 {
  readonly archetype: Archetype;
  readonly owner: OwnerKind;
  readonly firstBuffer: number;
  readonly rows: EnabledRows;
  readonly mask: Uint8Array | undefined;
  readonly bytes: Uint8Array;
  readonly pathOwners: FixedRecords | undefined;
  readonly information: FixedRecords | undefined;
}
interface PathDetails {
  entity: number;
  owner: OwnerKind;
  pathOwner?: PathOwner;
  information?: PathInformation;
}
interface PathFigures {
  buffers: number;
  elements: number;
}
declare const FUZZ_DEFAULTS: {
  readonly runs: 3000;
  readonly timeout: 5;
  readonly startTimeout: 60;
  readonly shrinkTime: 20;
};
type Group = Expectation["group"];
type ReadyMade = <T extends ISerializable>(subject: Subject<T>) => IPropertyWithHooks<[[Trial, Sample]]>;
declare const GROUP_KINDS: readonly ["pedestrian", "road", "water"];
declare const LIMITS: {
  readonly nodes: readonly ["graph nodes", 4930, 9650];
  readonly "vehicle-links": readonly ["vehicle links", 2076, 3500];
  readonly connections: readonly ["connections (link ends)", 10260, 20400];
  readonly "vehicle-groups": readonly ["detached road and water groups", number, 1024];
  readonly "pedestrian-groups": readonly ["detached pedestrian groups", number, 1214];
  readonly externals: readonly ["external nodes in one graph", number, 4600];
  readonly joins: readonly ["joins and open externals in one graph", 4000, 5000];
  readonly "placed-objects": readonly ["placed objects with attached groups", 1214, 1];
  readonly "model-ids": readonly ["model ids, counted from 0", 4500, 4500];
  readonly "model-range": readonly ["units from the model's origin", 2048, 2048];
  readonly "world-range": readonly ["units from the world's origin", number, 4096];
  readonly lanes: readonly ["lanes in one direction", number, 3];
  readonly "node-links": readonly ["links at one node", number, 15];
  readonly roadblocks: readonly ["roadblock sites", number, 300];
};
declare const GROUP_NODE_TYPES: readonly ["null", "external", "internal"];
interface WorldPoint extends GroupSourceLine {
  readonly position: Vector3;
  readonly placement?: GroupSourceLine;
}
interface PlacingOptions {
  dynamicModels?: ReadonlySet<string>;
  incomplete?: boolean;
  maxPlacedGroups?: number;
}
interface Pose {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}
interface Section {
  readonly name: string;
  readonly lines: number[];
  end: number;
}
interface ExactText {
  readonly encoding: TextEncoding;
  readonly mark: string;
  readonly lines: readonly string[];
  readonly firstBareCr?: number;
}
interface YndIdentity {
  file?: string;
  number?: number;
}
interface YndOrigin {
  file?: string;
  bytes?: Uint8Array;
  layoutFaults?: readonly string[];
}
type Files = readonly Pick<PathSectionFile, "name" | "groups" | "placements">[];
interface InputFile extends ByteSource {
  readonly path: string;
}
declare class EnabledRows {
  readonly count: number;
  constructor(archetype: Archetype, mask: Uint8Array | undefined);
  entityAt(position: number): number;
  positionOf(entity: number): number;
}
declare class FixedRecords {
  readonly recordSize: number;
  readonly rows: EnabledRows;
  readonly mask: Uint8Array | undefined;
  readonly data: Uint8Array;
  private constructor();
  static find(blocks: readonly Block[], component: string, recordSize: number, version: Version, problems: ComponentProblem[]): FixedRecords | undefined;
  bytesOf(entity: number): Uint8Array | undefined;
}
interface Trial {
  source: "serialize" | "the old writer" | "the saved bytes";
  version: Version;
  samples: Arbitrary<Sample>;
}
interface Sample {
  bytes: Uint8Array;
  expected: Record<string, unknown>;
}
type TextEncoding = "utf-8" | "utf-16le" | "utf-16be";

export type Checks = [
  NoBreak<Given<Bezier4x3_, Bezier4x3, "Bezier4x3">>,
  NoBreak<Given<typeof BinaryReader_, typeof BinaryReader, "BinaryReader">>,
  NoBreak<Given<BinaryReader_, BinaryReader, "BinaryReader">>,
  NoBreak<Given<typeof BinaryWriter_, typeof BinaryWriter, "BinaryWriter">>,
  NoBreak<Given<BinaryWriter_, BinaryWriter, "BinaryWriter">>,
  NoBreak<Taken<ByteInput_, ByteInput, "ByteInput">>,
  NoBreak<Taken<ByteSource_, ByteSource, "ByteSource">>,
  NoBreak<Taken<Codecs_, Codecs, "Codecs">>,
  NoBreak<Given<Color_, Color, "Color">>,
  NoBreak<Given<typeof Context_, typeof Context, "Context">>,
  NoBreak<Given<Context_, Context, "Context">>,
  NoBreak<Taken<ContextOptions_, ContextOptions, "ContextOptions">>,
  NoBreak<Given<typeof DEFAULT_ELEMENT_FLAGS_, typeof DEFAULT_ELEMENT_FLAGS, "DEFAULT_ELEMENT_FLAGS">>,
  NoBreak<Taken<DecodeOptions_, DecodeOptions, "DecodeOptions">>,
  NoBreak<Given<Delta_, Delta, "Delta">>,
  NoBreak<Given<DetectedLayout_, DetectedLayout, "DetectedLayout">>,
  NoBreak<Taken<ElementEdits_, ElementEdits, "ElementEdits">>,
  NoBreak<Taken<EncodeOptions_, EncodeOptions, "EncodeOptions">>,
  NoBreak<Given<Entity_, Entity, "Entity">>,
  NoBreak<Taken<EntityRef_, EntityRef, "EntityRef">>,
  NoBreak<Given<typeof EntityTable_, typeof EntityTable, "EntityTable">>,
  NoBreak<Given<EntityTable_, EntityTable, "EntityTable">>,
  NoBreak<Given<ErrorCode_, ErrorCode, "ErrorCode">>,
  NoBreak<Taken<ErrorDetails_, ErrorDetails, "ErrorDetails">>,
  NoBreak<Given<typeof FORMAT_TAGS_, typeof FORMAT_TAGS, "FORMAT_TAGS">>,
  NoBreak<Given<FieldName_, FieldName, "FieldName">>,
  NoBreak<Given<Finding_, Finding, "Finding">>,
  NoBreak<Given<typeof FlagSet_, typeof FlagSet, "FlagSet">>,
  NoBreak<Given<FlagSet_<string>, FlagSet<string>, "FlagSet">>,
  NoBreak<Given<Framing_, Framing, "Framing">>,
  NoBreak<Given<Hash128_, Hash128, "Hash128">>,
  NoBreak<Given<IReader_, IReader, "IReader">>,
  NoBreak<Taken<ISerializable_, ISerializable, "ISerializable">>,
  NoBreak<Given<IWriter_, IWriter, "IWriter">>,
  NoBreak<Given<Layout_, Layout, "Layout">>,
  NoBreak<Given<Loss_, Loss, "Loss">>,
  NoBreak<Taken<MigrateOptions_, MigrateOptions, "MigrateOptions">>,
  NoBreak<Given<Migration_, Migration, "Migration">>,
  NoBreak<Given<typeof NO_ENTITY_, typeof NO_ENTITY, "NO_ENTITY">>,
  NoBreak<Given<typeof NULL_ENTITY_, typeof NULL_ENTITY, "NULL_ENTITY">>,
  NoBreak<Given<typeof PATH_RULES_, typeof PATH_RULES, "PATH_RULES">>,
  NoBreak<Given<ParsedRows_, ParsedRows, "ParsedRows">>,
  NoBreak<Given<PatchReport_, PatchReport, "PatchReport">>,
  NoBreak<Given<typeof PathBuffers_, typeof PathBuffers, "PathBuffers">>,
  NoBreak<Given<PathBuffers_, PathBuffers, "PathBuffers">>,
  NoBreak<Given<PathChange_, PathChange, "PathChange">>,
  NoBreak<Given<PathDifference_, PathDifference, "PathDifference">>,
  NoBreak<Given<typeof PathElement_, typeof PathElement, "PathElement">>,
  NoBreak<Given<PathElement_, PathElement, "PathElement">>,
  NoBreak<Given<typeof PathElementFlags_, typeof PathElementFlags, "PathElementFlags">>,
  NoBreak<Given<typeof PathFlags_, typeof PathFlags, "PathFlags">>,
  NoBreak<Given<typeof PathInformation_, typeof PathInformation, "PathInformation">>,
  NoBreak<Given<PathInformation_, PathInformation, "PathInformation">>,
  NoBreak<Given<PathInformationFields_, PathInformationFields, "PathInformationFields">>,
  NoBreak<Given<typeof PathInformations_, typeof PathInformations, "PathInformations">>,
  NoBreak<Given<PathInformations_, PathInformations, "PathInformations">>,
  NoBreak<Given<typeof PathMethod_, typeof PathMethod, "PathMethod">>,
  NoBreak<Given<typeof PathNode_, typeof PathNode, "PathNode">>,
  NoBreak<Given<PathNode_, PathNode, "PathNode">>,
  NoBreak<Given<PathNodeFields_, PathNodeFields, "PathNodeFields">>,
  NoBreak<Given<typeof PathOwner_, typeof PathOwner, "PathOwner">>,
  NoBreak<Given<PathOwner_, PathOwner, "PathOwner">>,
  NoBreak<Given<PathRows_, PathRows, "PathRows">>,
  NoBreak<Given<PathRule_, PathRule, "PathRule">>,
  NoBreak<Given<typeof PathpackError_, typeof PathpackError, "PathpackError">>,
  NoBreak<Given<PathpackError_, PathpackError, "PathpackError">>,
  NoBreak<Given<typeof Purpose_, typeof Purpose, "Purpose">>,
  NoBreak<Given<Purpose_, Purpose, "Purpose">>,
  NoBreak<Given<Quaternion_, Quaternion, "Quaternion">>,
  NoBreak<Taken<RawPatch_, RawPatch, "RawPatch">>,
  NoBreak<Given<RawType_, RawType, "RawType">>,
  NoBreak<Given<ReaderBlock_, ReaderBlock, "ReaderBlock">>,
  NoBreak<Taken<ReaderOptions_, ReaderOptions, "ReaderOptions">>,
  NoBreak<Given<RowLabel_, RowLabel, "RowLabel">>,
  NoBreak<Given<Severity_, Severity, "Severity">>,
  NoBreak<Given<TracedField_, TracedField, "TracedField">>,
  NoBreak<Given<typeof TracingReader_, typeof TracingReader, "TracingReader">>,
  NoBreak<Given<TracingReader_, TracingReader, "TracingReader">>,
  NoBreak<Given<Vector2_<unknown>, Vector2<unknown>, "Vector2">>,
  NoBreak<Given<Vector3_<unknown>, Vector3<unknown>, "Vector3">>,
  NoBreak<Given<Vector4_<unknown>, Vector4<unknown>, "Vector4">>,
  NoBreak<Given<typeof Version_, typeof Version, "Version">>,
  NoBreak<Given<Version_, Version, "Version">>,
  NoBreak<Taken<VersionLike_, VersionLike, "VersionLike">>,
  NoBreak<Given<VersionName_, VersionName, "VersionName">>,
  NoBreak<Given<WriterBlock_, WriterBlock, "WriterBlock">>,
  NoBreak<Taken<WriterOptions_, WriterOptions, "WriterOptions">>,
  NoBreak<Given<typeof bitsToFloat_, typeof bitsToFloat, "bitsToFloat">>,
  NoBreak<Given<typeof checkPathBuffers_, typeof checkPathBuffers, "checkPathBuffers">>,
  NoBreak<Given<typeof checkPathInformation_, typeof checkPathInformation, "checkPathInformation">>,
  NoBreak<Given<typeof complementFlags_, typeof complementFlags, "complementFlags">>,
  NoBreak<Given<typeof decodePathBuffers_, typeof decodePathBuffers, "decodePathBuffers">>,
  NoBreak<Given<typeof decodePathInformation_, typeof decodePathInformation, "decodePathInformation">>,
  NoBreak<Given<typeof deserialize_, typeof deserialize, "deserialize">>,
  NoBreak<Given<typeof detectLayout_, typeof detectLayout, "detectLayout">>,
  NoBreak<Given<typeof diffPathBuffers_, typeof diffPathBuffers, "diffPathBuffers">>,
  NoBreak<Given<typeof diffPathInformation_, typeof diffPathInformation, "diffPathInformation">>,
  NoBreak<Given<typeof encodePathBuffers_, typeof encodePathBuffers, "encodePathBuffers">>,
  NoBreak<Given<typeof encodePathInformation_, typeof encodePathInformation, "encodePathInformation">>,
  NoBreak<Given<typeof floatToBits_, typeof floatToBits, "floatToBits">>,
  NoBreak<Given<typeof formatFloatBits_, typeof formatFloatBits, "formatFloatBits">>,
  NoBreak<Given<typeof fromHex_, typeof fromHex, "fromHex">>,
  NoBreak<Given<typeof layoutsOf_, typeof layoutsOf, "layoutsOf">>,
  NoBreak<Given<typeof migratePathBuffers_, typeof migratePathBuffers, "migratePathBuffers">>,
  NoBreak<Given<typeof migratePathInformation_, typeof migratePathInformation, "migratePathInformation">>,
  NoBreak<Given<typeof parseInformationRows_, typeof parseInformationRows, "parseInformationRows">>,
  NoBreak<Given<typeof parsePathRows_, typeof parsePathRows, "parsePathRows">>,
  NoBreak<Given<typeof patchPathBuffers_, typeof patchPathBuffers, "patchPathBuffers">>,
  NoBreak<Given<typeof pathElementFlagSet_, typeof pathElementFlagSet, "pathElementFlagSet">>,
  NoBreak<Given<typeof pathFlagSet_, typeof pathFlagSet, "pathFlagSet">>,
  NoBreak<Given<typeof pathMethodSet_, typeof pathMethodSet, "pathMethodSet">>,
  NoBreak<Given<typeof readPathBuffer_, typeof readPathBuffer, "readPathBuffer">>,
  NoBreak<Given<typeof readPathBuffers_, typeof readPathBuffers, "readPathBuffers">>,
  NoBreak<Given<typeof routeToElements_, typeof routeToElements, "routeToElements">>,
  NoBreak<Given<typeof serialize_, typeof serialize, "serialize">>,
  NoBreak<Given<typeof toCsv_, typeof toCsv, "toCsv">>,
  NoBreak<Given<typeof toHex_, typeof toHex, "toHex">>,
  NoBreak<Given<typeof toJson_, typeof toJson, "toJson">>,
  NoBreak<Given<typeof toNdjson_, typeof toNdjson, "toNdjson">>,
  NoBreak<Given<typeof tracedValue_, typeof tracedValue, "tracedValue">>,
  NoBreak<Given<typeof writePathBuffer_, typeof writePathBuffer, "writePathBuffer">>,
  NoBreak<Given<typeof writePathBuffers_, typeof writePathBuffers, "writePathBuffers">>,
  NoBreak<Given<Archetype_, Archetype, "Archetype">>,
  NoBreak<Given<Block_, Block, "Block">>,
  NoBreak<Given<typeof BufferFormat_, typeof BufferFormat, "BufferFormat">>,
  NoBreak<Given<typeof ComponentKind_, typeof ComponentKind, "ComponentKind">>,
  NoBreak<Taken<ComponentOptions_, ComponentOptions, "ComponentOptions">>,
  NoBreak<Given<ComponentProblem_, ComponentProblem, "ComponentProblem">>,
  NoBreak<Given<ComponentRow_<unknown>, ComponentRow<unknown>, "ComponentRow">>,
  NoBreak<Given<ComponentType_, ComponentType, "ComponentType">>,
  NoBreak<Taken<GenerateOptions_, GenerateOptions, "GenerateOptions">>,
  NoBreak<Taken<GenerateRawOptions_, GenerateRawOptions, "GenerateRawOptions">>,
  NoBreak<Taken<GenerateSaveOptions_, GenerateSaveOptions, "GenerateSaveOptions">>,
  NoBreak<Given<GeneratedSave_, GeneratedSave, "GeneratedSave">>,
  NoBreak<Given<typeof OWNER_KINDS_, typeof OWNER_KINDS, "OWNER_KINDS">>,
  NoBreak<Taken<OpenOptions_, OpenOptions, "OpenOptions">>,
  NoBreak<Given<OwnerKind_, OwnerKind, "OwnerKind">>,
  NoBreak<Given<PackageEntry_, PackageEntry, "PackageEntry">>,
  NoBreak<Taken<PathSelection_, PathSelection, "PathSelection">>,
  NoBreak<Given<PlacedPath_, PlacedPath, "PlacedPath">>,
  NoBreak<Taken<ReadPathsOptions_, ReadPathsOptions, "ReadPathsOptions">>,
  NoBreak<Given<RouteQueue_, RouteQueue, "RouteQueue">>,
  NoBreak<Given<typeof Save_, typeof Save, "Save">>,
  NoBreak<Given<Save_, Save, "Save">>,
  NoBreak<Given<SaveCopy_, SaveCopy, "SaveCopy">>,
  NoBreak<Given<typeof SaveGeometry_, typeof SaveGeometry, "SaveGeometry">>,
  NoBreak<Given<SaveGeometry_, SaveGeometry, "SaveGeometry">>,
  NoBreak<Given<typeof SaveHeader_, typeof SaveHeader, "SaveHeader">>,
  NoBreak<Given<SaveHeader_, SaveHeader, "SaveHeader">>,
  NoBreak<Given<SaveLimits_, SaveLimits, "SaveLimits">>,
  NoBreak<Given<SavePackage_, SavePackage, "SavePackage">>,
  NoBreak<Taken<SavePatch_, SavePatch, "SavePatch">>,
  NoBreak<Given<typeof SavePaths_, typeof SavePaths, "SavePaths">>,
  NoBreak<Given<SavePaths_, SavePaths, "SavePaths">>,
  NoBreak<Given<SaveSummary_, SaveSummary, "SaveSummary">>,
  NoBreak<Given<SavedPath_, SavedPath, "SavedPath">>,
  NoBreak<Given<SelfTestStep_, SelfTestStep, "SelfTestStep">>,
  NoBreak<Given<typeof applyStrideFilter_, typeof applyStrideFilter, "applyStrideFilter">>,
  NoBreak<Given<typeof checkSave_, typeof checkSave, "checkSave">>,
  NoBreak<Given<typeof diffSaves_, typeof diffSaves, "diffSaves">>,
  NoBreak<Given<typeof generatePaths_, typeof generatePaths, "generatePaths">>,
  NoBreak<Given<typeof generateRaw_, typeof generateRaw, "generateRaw">>,
  NoBreak<Given<typeof generateSave_, typeof generateSave, "generateSave">>,
  NoBreak<Given<typeof openSave_, typeof openSave, "openSave">>,
  NoBreak<Given<typeof patchSave_, typeof patchSave, "patchSave">>,
  NoBreak<Given<typeof readComponent_, typeof readComponent, "readComponent">>,
  NoBreak<Given<typeof readGeometry_, typeof readGeometry, "readGeometry">>,
  NoBreak<Given<typeof readLaneGraph_, typeof readLaneGraph, "readLaneGraph">>,
  NoBreak<Given<typeof readMetadata_, typeof readMetadata, "readMetadata">>,
  NoBreak<Given<typeof readPaths_, typeof readPaths, "readPaths">>,
  NoBreak<Given<typeof readRouteQueue_, typeof readRouteQueue, "readRouteQueue">>,
  NoBreak<Given<typeof saveToBytes_, typeof saveToBytes, "saveToBytes">>,
  NoBreak<Given<typeof selectPaths_, typeof selectPaths, "selectPaths">>,
  NoBreak<Given<typeof selfTestSave_, typeof selfTestSave, "selfTestSave">>,
  NoBreak<Given<typeof summarizeSave_, typeof summarizeSave, "summarizeSave">>,
  NoBreak<Given<typeof undoStrideFilter_, typeof undoStrideFilter, "undoStrideFilter">>,
  NoBreak<Given<typeof withFreshIds_, typeof withFreshIds, "withFreshIds">>,
  NoBreak<Given<typeof writeComponent_, typeof writeComponent, "writeComponent">>,
  NoBreak<Given<typeof BorshReader_, typeof BorshReader, "BorshReader">>,
  NoBreak<Given<BorshReader_, BorshReader, "BorshReader">>,
  NoBreak<Given<typeof BorshWriter_, typeof BorshWriter, "BorshWriter">>,
  NoBreak<Given<BorshWriter_, BorshWriter, "BorshWriter">>,
  NoBreak<Given<typeof pathBufferField_, typeof pathBufferField, "pathBufferField">>,
  NoBreak<Taken<Adapter_, Adapter, "Adapter">>,
  NoBreak<Taken<CheckOptions_, CheckOptions, "CheckOptions">>,
  NoBreak<Given<Expectation_, Expectation, "Expectation">>,
  NoBreak<Given<Failure_, Failure, "Failure">>,
  NoBreak<Given<Fault_, Fault, "Fault">>,
  NoBreak<Given<FaultKind_, FaultKind, "FaultKind">>,
  NoBreak<Given<FieldDifference_, FieldDifference, "FieldDifference">>,
  NoBreak<Given<FuzzCase_, FuzzCase, "FuzzCase">>,
  NoBreak<Taken<FuzzOptions_, FuzzOptions, "FuzzOptions">>,
  NoBreak<Given<FuzzReport_, FuzzReport, "FuzzReport">>,
  NoBreak<Given<typeof GATE_VERSIONS_, typeof GATE_VERSIONS, "GATE_VERSIONS">>,
  NoBreak<Taken<LoadsAs_<unknown>, LoadsAs<unknown>, "LoadsAs">>,
  NoBreak<Taken<OldWriter_<unknown>, OldWriter<unknown>, "OldWriter">>,
  NoBreak<Taken<SavedBytes_<unknown>, SavedBytes<unknown>, "SavedBytes">>,
  NoBreak<Given<Splice_, Splice, "Splice">>,
  NoBreak<Given<StartAdapter_, StartAdapter, "StartAdapter">>,
  NoBreak<Taken<Subject_<any>, Subject<any>, "Subject">>,
  NoBreak<Given<Vector_, Vector, "Vector">>,
  NoBreak<Given<typeof adapterOf_, typeof adapterOf, "adapterOf">>,
  NoBreak<Given<typeof applyDamage_, typeof applyDamage, "applyDamage">>,
  NoBreak<Given<typeof checkSerializable_, typeof checkSerializable, "checkSerializable">>,
  NoBreak<Given<typeof corpusCases_, typeof corpusCases, "corpusCases">>,
  NoBreak<Given<typeof damage_, typeof damage, "damage">>,
  NoBreak<Given<typeof damagedBytes_, typeof damagedBytes, "damagedBytes">>,
  NoBreak<Given<typeof deltaBits_, typeof deltaBits, "deltaBits">>,
  NoBreak<Given<typeof describeFailure_, typeof describeFailure, "describeFailure">>,
  NoBreak<Given<typeof elementFlags_, typeof elementFlags, "elementFlags">>,
  NoBreak<Given<typeof entityNumber_, typeof entityNumber, "entityNumber">>,
  NoBreak<Given<typeof exactConsumptionProperty_, typeof exactConsumptionProperty, "exactConsumptionProperty">>,
  NoBreak<Given<typeof expectationOf_, typeof expectationOf, "expectationOf">>,
  NoBreak<Given<typeof expectedReply_, typeof expectedReply, "expectedReply">>,
  NoBreak<Given<typeof float_, typeof float, "float">>,
  NoBreak<Given<typeof floatBits_, typeof floatBits, "floatBits">>,
  NoBreak<Given<typeof formatRequest_, typeof formatRequest, "formatRequest">>,
  NoBreak<Given<typeof fromSavedCases_, typeof fromSavedCases, "fromSavedCases">>,
  NoBreak<Given<typeof fuzzAdapter_, typeof fuzzAdapter, "fuzzAdapter">>,
  NoBreak<Given<typeof fuzzCase_, typeof fuzzCase, "fuzzCase">>,
  NoBreak<Given<typeof gameVersion_, typeof gameVersion, "gameVersion">>,
  NoBreak<Given<typeof justBefore_, typeof justBefore, "justBefore">>,
  NoBreak<Given<typeof parseRequest_, typeof parseRequest, "parseRequest">>,
  NoBreak<Given<typeof pathBuffer_, typeof pathBuffer, "pathBuffer">>,
  NoBreak<Given<typeof pathElement_, typeof pathElement, "pathElement">>,
  NoBreak<Given<typeof pathElementVectors_, typeof pathElementVectors, "pathElementVectors">>,
  NoBreak<Given<typeof pathInformation_, typeof pathInformation, "pathInformation">>,
  NoBreak<Given<typeof roundTripProperty_, typeof roundTripProperty, "roundTripProperty">>,
  NoBreak<Given<typeof shortPathBuffer_, typeof shortPathBuffer, "shortPathBuffer">>,
  NoBreak<Given<typeof toSavedCases_, typeof toSavedCases, "toSavedCases">>,
  NoBreak<Given<typeof truncationProperty_, typeof truncationProperty, "truncationProperty">>,
  NoBreak<Given<CompiledYnd_, CompiledYnd, "CompiledYnd">>,
  NoBreak<Given<typeof GROUP_NODE_FLAGS_, typeof GROUP_NODE_FLAGS, "GROUP_NODE_FLAGS">>,
  NoBreak<Given<typeof GTA_V_RULES_, typeof GTA_V_RULES, "GTA_V_RULES">>,
  NoBreak<Given<GroupDifference_, GroupDifference, "GroupDifference">>,
  NoBreak<Given<GroupExport_, GroupExport, "GroupExport">>,
  NoBreak<Given<GroupGame_, GroupGame, "GroupGame">>,
  NoBreak<Given<GroupGraph_, GroupGraph, "GroupGraph">>,
  NoBreak<Given<GroupGraphSummary_, GroupGraphSummary, "GroupGraphSummary">>,
  NoBreak<Given<GroupKind_, GroupKind, "GroupKind">>,
  NoBreak<Given<GroupLimitName_, GroupLimitName, "GroupLimitName">>,
  NoBreak<Given<GroupLimitUse_, GroupLimitUse, "GroupLimitUse">>,
  NoBreak<Given<GroupLimits_, GroupLimits, "GroupLimits">>,
  NoBreak<Given<GroupNode_, GroupNode, "GroupNode">>,
  NoBreak<Given<typeof GroupNodeFlags_, typeof GroupNodeFlags, "GroupNodeFlags">>,
  NoBreak<Given<GroupNodeType_, GroupNodeType, "GroupNodeType">>,
  NoBreak<Given<GroupSourceLine_, GroupSourceLine, "GroupSourceLine">>,
  NoBreak<Given<GroupWorld_, GroupWorld, "GroupWorld">>,
  NoBreak<Given<GroupWorldExternal_, GroupWorldExternal, "GroupWorldExternal">>,
  NoBreak<Given<GroupWorldJoin_, GroupWorldJoin, "GroupWorldJoin">>,
  NoBreak<Given<GroupWorldLink_, GroupWorldLink, "GroupWorldLink">>,
  NoBreak<Given<GroupWorldNode_, GroupWorldNode, "GroupWorldNode">>,
  NoBreak<Taken<GroupWorldOptions_, GroupWorldOptions, "GroupWorldOptions">>,
  NoBreak<Given<GroupWorldSummary_, GroupWorldSummary, "GroupWorldSummary">>,
  NoBreak<Given<GtaVDifference_, GtaVDifference, "GtaVDifference">>,
  NoBreak<Given<GtaVFigures_, GtaVFigures, "GtaVFigures">>,
  NoBreak<Taken<GtaVJsonOptions_, GtaVJsonOptions, "GtaVJsonOptions">>,
  NoBreak<Given<GtaVLink_, GtaVLink, "GtaVLink">>,
  NoBreak<Given<typeof GtaVLinkFlags_, typeof GtaVLinkFlags, "GtaVLinkFlags">>,
  NoBreak<Taken<GtaVListEdits_, GtaVListEdits, "GtaVListEdits">>,
  NoBreak<Given<GtaVListLink_, GtaVListLink, "GtaVListLink">>,
  NoBreak<Given<GtaVListNode_, GtaVListNode, "GtaVListNode">>,
  NoBreak<Given<GtaVNode_, GtaVNode, "GtaVNode">>,
  NoBreak<Given<typeof GtaVNodeFlags_, typeof GtaVNodeFlags, "GtaVNodeFlags">>,
  NoBreak<Given<GtaVNodeKind_, GtaVNodeKind, "GtaVNodeKind">>,
  NoBreak<Given<GtaVOtherSection_, GtaVOtherSection, "GtaVOtherSection">>,
  NoBreak<Given<GtaVPathList_, GtaVPathList, "GtaVPathList">>,
  NoBreak<Given<GtaVPaths_, GtaVPaths, "GtaVPaths">>,
  NoBreak<Given<GtaVPathsXml_, GtaVPathsXml, "GtaVPathsXml">>,
  NoBreak<Given<GtaVPosition_, GtaVPosition, "GtaVPosition">>,
  NoBreak<Given<GtaVRegion_, GtaVRegion, "GtaVRegion">>,
  NoBreak<Given<GtaVRule_, GtaVRule, "GtaVRule">>,
  NoBreak<Given<LevelListEntry_, LevelListEntry, "LevelListEntry">>,
  NoBreak<Given<ModelPlacement_, ModelPlacement, "ModelPlacement">>,
  NoBreak<Taken<NewGtaVNode_, NewGtaVNode, "NewGtaVNode">>,
  NoBreak<Given<PathGroup_, PathGroup, "PathGroup">>,
  NoBreak<Given<PathSectionFile_, PathSectionFile, "PathSectionFile">>,
  NoBreak<Taken<PathSectionOptions_, PathSectionOptions, "PathSectionOptions">>,
  NoBreak<Given<PlacedGroup_, PlacedGroup, "PlacedGroup">>,
  NoBreak<Taken<ReadPathsXmlOptions_, ReadPathsXmlOptions, "ReadPathsXmlOptions">>,
  NoBreak<Taken<ReadYndOptions_, ReadYndOptions, "ReadYndOptions">>,
  NoBreak<Taken<ReadYndXmlOptions_, ReadYndXmlOptions, "ReadYndXmlOptions">>,
  NoBreak<Given<ViceCityConversion_, ViceCityConversion, "ViceCityConversion">>,
  NoBreak<Given<YndAddress_, YndAddress, "YndAddress">>,
  NoBreak<Given<YndContent_, YndContent, "YndContent">>,
  NoBreak<Taken<YndEditOptions_, YndEditOptions, "YndEditOptions">>,
  NoBreak<Given<YndEditResult_, YndEditResult, "YndEditResult">>,
  NoBreak<Given<typeof YndEditor_, typeof YndEditor, "YndEditor">>,
  NoBreak<Given<YndEditor_, YndEditor, "YndEditor">>,
  NoBreak<Given<YndJunction_, YndJunction, "YndJunction">>,
  NoBreak<Given<YndLink_, YndLink, "YndLink">>,
  NoBreak<Given<YndLinkState_, YndLinkState, "YndLinkState">>,
  NoBreak<Given<typeof YndNetwork_, typeof YndNetwork, "YndNetwork">>,
  NoBreak<Given<YndNetwork_, YndNetwork, "YndNetwork">>,
  NoBreak<Given<YndNode_, YndNode, "YndNode">>,
  NoBreak<Given<YndReference_, YndReference, "YndReference">>,
  NoBreak<Given<typeof YndSquare_, typeof YndSquare, "YndSquare">>,
  NoBreak<Given<YndSquare_, YndSquare, "YndSquare">>,
  NoBreak<Given<typeof buildGroupWorld_, typeof buildGroupWorld, "buildGroupWorld">>,
  NoBreak<Given<typeof checkGroupWorld_, typeof checkGroupWorld, "checkGroupWorld">>,
  NoBreak<Given<typeof checkGtaVPathList_, typeof checkGtaVPathList, "checkGtaVPathList">>,
  NoBreak<Given<typeof checkYndNetwork_, typeof checkYndNetwork, "checkYndNetwork">>,
  NoBreak<Given<typeof convertToViceCity_, typeof convertToViceCity, "convertToViceCity">>,
  NoBreak<Given<typeof diffGtaVPaths_, typeof diffGtaVPaths, "diffGtaVPaths">>,
  NoBreak<Given<typeof diffPathSections_, typeof diffPathSections, "diffPathSections">>,
  NoBreak<Given<typeof editGtaVPathList_, typeof editGtaVPathList, "editGtaVPathList">>,
  NoBreak<Given<typeof encodePathSection_, typeof encodePathSection, "encodePathSection">>,
  NoBreak<Given<typeof groupGraphComponents_, typeof groupGraphComponents, "groupGraphComponents">>,
  NoBreak<Given<typeof groupLimitsOf_, typeof groupLimitsOf, "groupLimitsOf">>,
  NoBreak<Given<typeof groupWorldGraph_, typeof groupWorldGraph, "groupWorldGraph">>,
  NoBreak<Given<typeof groupsFromText_, typeof groupsFromText, "groupsFromText">>,
  NoBreak<Given<typeof groupsToCsv_, typeof groupsToCsv, "groupsToCsv">>,
  NoBreak<Given<typeof groupsToJson_, typeof groupsToJson, "groupsToJson">>,
  NoBreak<Given<typeof groupsToNdjson_, typeof groupsToNdjson, "groupsToNdjson">>,
  NoBreak<Given<typeof gtaVFigures_, typeof gtaVFigures, "gtaVFigures">>,
  NoBreak<Given<typeof gtaVFromJson_, typeof gtaVFromJson, "gtaVFromJson">>,
  NoBreak<Given<typeof gtaVGraph_, typeof gtaVGraph, "gtaVGraph">>,
  NoBreak<Given<typeof gtaVLinkFlagSet_, typeof gtaVLinkFlagSet, "gtaVLinkFlagSet">>,
  NoBreak<Given<typeof gtaVNodeFlagSet_, typeof gtaVNodeFlagSet, "gtaVNodeFlagSet">>,
  NoBreak<Given<typeof gtaVNodeKind_, typeof gtaVNodeKind, "gtaVNodeKind">>,
  NoBreak<Given<typeof gtaVStreetHash_, typeof gtaVStreetHash, "gtaVStreetHash">>,
  NoBreak<Given<typeof gtaVToJson_, typeof gtaVToJson, "gtaVToJson">>,
  NoBreak<Given<typeof measureGroupLimits_, typeof measureGroupLimits, "measureGroupLimits">>,
  NoBreak<Given<typeof nullGroupNode_, typeof nullGroupNode, "nullGroupNode">>,
  NoBreak<Given<typeof readDynamicModels_, typeof readDynamicModels, "readDynamicModels">>,
  NoBreak<Given<typeof readGtaVPathsIpl_, typeof readGtaVPathsIpl, "readGtaVPathsIpl">>,
  NoBreak<Given<typeof readGtaVPathsXml_, typeof readGtaVPathsXml, "readGtaVPathsXml">>,
  NoBreak<Given<typeof readLevelList_, typeof readLevelList, "readLevelList">>,
  NoBreak<Given<typeof readPathSections_, typeof readPathSections, "readPathSections">>,
  NoBreak<Given<typeof readYnd_, typeof readYnd, "readYnd">>,
  NoBreak<Given<typeof readYndXml_, typeof readYndXml, "readYndXml">>,
  NoBreak<Given<typeof summarizeGroupWorld_, typeof summarizeGroupWorld, "summarizeGroupWorld">>,
  NoBreak<Given<typeof writeGtaVPathsIpl_, typeof writeGtaVPathsIpl, "writeGtaVPathsIpl">>,
  NoBreak<Given<typeof writePathSections_, typeof writePathSections, "writePathSections">>,
  NoBreak<Given<typeof writeYnd_, typeof writeYnd, "writeYnd">>,
  NoBreak<Given<typeof writeYndXml_, typeof writeYndXml, "writeYndXml">>,
  NoBreak<Given<typeof yndAreaAt_, typeof yndAreaAt, "yndAreaAt">>,
  NoBreak<Given<typeof yndAreaBounds_, typeof yndAreaBounds, "yndAreaBounds">>,
  NoBreak<Given<typeof yndFromPathList_, typeof yndFromPathList, "yndFromPathList">>,
  NoBreak<Given<typeof yndLinkFlagBytes_, typeof yndLinkFlagBytes, "yndLinkFlagBytes">>,
  NoBreak<Given<typeof yndNetworks_, typeof yndNetworks, "yndNetworks">>,
  NoBreak<Given<typeof yndNodeFlagBytes_, typeof yndNodeFlagBytes, "yndNodeFlagBytes">>,
  NoBreak<Given<typeof yndPathList_, typeof yndPathList, "yndPathList">>,
  NoBreak<Given<typeof yndToPathsIpl_, typeof yndToPathsIpl, "yndToPathsIpl">>,
  NoBreak<Given<GraphLinks_, GraphLinks, "GraphLinks">>,
  NoBreak<Given<GraphNodes_, GraphNodes, "GraphNodes">>,
  NoBreak<Given<MapPoint_, MapPoint, "MapPoint">>,
  NoBreak<Given<typeof NETWORKS_, typeof NETWORKS, "NETWORKS">>,
  NoBreak<Given<Network_, Network, "Network">>,
  NoBreak<Taken<NewLink_, NewLink, "NewLink">>,
  NoBreak<Taken<NewNode_, NewNode, "NewNode">>,
  NoBreak<Given<PathGraph_, PathGraph, "PathGraph">>,
  NoBreak<Given<Point_, Point, "Point">>,
  NoBreak<Given<typeof ROUTE_MODES_, typeof ROUTE_MODES, "ROUTE_MODES">>,
  NoBreak<Given<Route_, Route, "Route">>,
  NoBreak<Given<RouteMode_, RouteMode, "RouteMode">>,
  NoBreak<Taken<RouteOptions_, RouteOptions, "RouteOptions">>,
  NoBreak<Given<RouteStep_, RouteStep, "RouteStep">>,
  NoBreak<Given<typeof Router_, typeof Router, "Router">>,
  NoBreak<Given<Router_, Router, "Router">>,
  NoBreak<Given<typeof buildPathGraph_, typeof buildPathGraph, "buildPathGraph">>,
  NoBreak<Given<typeof findRoute_, typeof findRoute, "findRoute">>,
  NoBreak<Given<typeof pointOnCurve_, typeof pointOnCurve, "pointOnCurve">>,
  NoBreak<Given<typeof positionOf_, typeof positionOf, "positionOf">>,
  NoBreak<Given<typeof sampleCurve_, typeof sampleCurve, "sampleCurve">>,
  NoBreak<Given<Grid_, Grid, "Grid">>,
  NoBreak<Given<Mark_, Mark, "Mark">>,
  NoBreak<Taken<SaveSceneOptions_, SaveSceneOptions, "SaveSceneOptions">>,
  NoBreak<Given<Scene_, Scene, "Scene">>,
  NoBreak<Given<ScenePaths_, ScenePaths, "ScenePaths">>,
  NoBreak<Given<typeof graphScene_, typeof graphScene, "graphScene">>,
  NoBreak<Given<typeof graphToGeoJson_, typeof graphToGeoJson, "graphToGeoJson">>,
  NoBreak<Given<typeof pathsToGeoJson_, typeof pathsToGeoJson, "pathsToGeoJson">>,
  NoBreak<Given<typeof routeToGeoJson_, typeof routeToGeoJson, "routeToGeoJson">>,
  NoBreak<Given<typeof saveScene_, typeof saveScene, "saveScene">>,
  NoBreak<Given<typeof sceneToHtml_, typeof sceneToHtml, "sceneToHtml">>,
  NoBreak<Given<typeof sceneToSvg_, typeof sceneToSvg, "sceneToSvg">>,
  NoBreak<Given<typeof AdapterProcess_, typeof AdapterProcess, "AdapterProcess">>,
  NoBreak<Given<AdapterProcess_, AdapterProcess, "AdapterProcess">>,
  NoBreak<Taken<Content_, Content, "Content">>,
  NoBreak<Given<typeof DiskFile_, typeof DiskFile, "DiskFile">>,
  NoBreak<Given<DiskFile_, DiskFile, "DiskFile">>,
  NoBreak<Taken<OutputFile_, OutputFile, "OutputFile">>,
  NoBreak<Taken<WriteOptions_, WriteOptions, "WriteOptions">>,
  NoBreak<Taken<WriteSaveOptions_, WriteSaveOptions, "WriteSaveOptions">>,
  NoBreak<Given<Written_, Written, "Written">>,
  NoBreak<Given<typeof nodeCodecs_, typeof nodeCodecs, "nodeCodecs">>,
  NoBreak<Given<typeof openFile_, typeof openFile, "openFile">>,
  NoBreak<Given<typeof openSaveFile_, typeof openSaveFile, "openSaveFile">>,
  NoBreak<Given<typeof rollBack_, typeof rollBack, "rollBack">>,
  NoBreak<Given<typeof writeFiles_, typeof writeFiles, "writeFiles">>,
  NoBreak<Given<typeof writeSaveFile_, typeof writeSaveFile, "writeSaveFile">>,
];
