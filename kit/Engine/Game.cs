// Generated from src/serialization/version-data.ts; test/kit/kit.test.ts keeps it so.

namespace Game
{
    public static class Version
    {
        static Colossal.Version Of(long packed) => new Colossal.Version(packed);
        public static readonly Colossal.Version MS9_0 = Of(40533500692222058);
        public static readonly Colossal.Version newPrefabID = Of(40533500692670014);
        public static readonly Colossal.Version waterElectricityID = Of(40533500692873512);
        public static readonly Colossal.Version tramNavigationImprovement = Of(40533500693137151);
        public static readonly Colossal.Version cityStatistics = Of(40533500693271270);
        public static readonly Colossal.Version shipLanes = Of(40533500693668780);
        public static readonly Colossal.Version lanePosition = Of(40533500694056628);
        public static readonly Colossal.Version waterPollution = Of(40533500696286887);
        public static readonly Colossal.Version parkingLaneImprovement = Of(40533500696550843);
        public static readonly Colossal.Version parkingLaneImprovement2 = Of(45037100325168233);
        public static readonly Colossal.Version stormWater = Of(40533500698188083);
        public static readonly Colossal.Version buildingOptions = Of(45037100325230612);
        public static readonly Colossal.Version damageTypes = Of(45037100325496001);
        public static readonly Colossal.Version aircraftNavigation = Of(45037100326020502);
        public static readonly Colossal.Version notificationData = Of(45037100326595939);
        public static readonly Colossal.Version educationTrading = Of(45037100326469469);
        public static readonly Colossal.Version electricityTrading = Of(45037100326935132);
        public static readonly Colossal.Version seekerReferences = Of(45037100327001427);
        public static readonly Colossal.Version carLaneBlockage = Of(45037100327001952);
        public static readonly Colossal.Version destroyedCleared = Of(45037100327775160);
        public static readonly Colossal.Version airplaneAirways = Of(45037100327907854);
        public static readonly Colossal.Version staticObjectPrefab = Of(45037100327981057);
        public static readonly Colossal.Version iconClusteringData = Of(45037100328367413);
        public static readonly Colossal.Version snow = Of(45037100328765278);
        public static readonly Colossal.Version savedStatistics = Of(45037100329811610);
        public static readonly Colossal.Version healthcareImprovement = Of(45037113215441959);
        public static readonly Colossal.Version extractedResources = Of(45037113216098157);
        public static readonly Colossal.Version roadFlags = Of(45037113216949511);
        public static readonly Colossal.Version savedStatisticsFix = Of(45037113217012727);
        public static readonly Colossal.Version averageTaxRate = Of(49540712844706192);
        public static readonly Colossal.Version compositionFlagRefactoring = Of(49540712844707254);
        public static readonly Colossal.Version modifierRefactoring = Of(49540712846283458);
        public static readonly Colossal.Version taxRateArrayLength = Of(49540712846549634);
        public static readonly Colossal.Version disasterResponse = Of(49540725731509326);
        public static readonly Colossal.Version evacuationTransport = Of(49540725731965637);
        public static readonly Colossal.Version healthcareImprovement2 = Of(49540725732356848);
        public static readonly Colossal.Version healthcareNotifications = Of(49540725732365826);
        public static readonly Colossal.Version tsunamiDirection = Of(49540725732501163);
        public static readonly Colossal.Version policeImprovement = Of(49540725732500239);
        public static readonly Colossal.Version policeImprovement2 = Of(49540725732554641);
        public static readonly Colossal.Version policeImprovement3 = Of(49540725732814915);
        public static readonly Colossal.Version dangerTimeout = Of(49540725732893707);
        public static readonly Colossal.Version naturalResourceUsedAmounts = Of(49540725733219812);
        public static readonly Colossal.Version householdRandomSeedRemoved = Of(49558292149982698);
        public static readonly Colossal.Version chirpLikes = Of(49558292149987782);
        public static readonly Colossal.Version marriages = Of(49558292150439400);
        public static readonly Colossal.Version maintenanceImprovement = Of(49558292150497188);
        public static readonly Colossal.Version garbageProcessing = Of(49558292150891626);
        public static readonly Colossal.Version industrialWaste = Of(49558292150971683);
        public static readonly Colossal.Version mailProcessing = Of(49558292151292036);
        public static readonly Colossal.Version routePolicies = Of(49558292151297403);
        public static readonly Colossal.Version routeVehicleInterval = Of(49558292151363385);
        public static readonly Colossal.Version nextLaneSignal = Of(49558292151881370);
        public static readonly Colossal.Version trafficLightGroups = Of(49558292152204986);
        public static readonly Colossal.Version loanComponent = Of(49558292152342855);
        public static readonly Colossal.Version cityStatDeltas = Of(49558292152342855);
        public static readonly Colossal.Version xpMaximumStats = Of(49558292152402134);
        public static readonly Colossal.Version electricityFeeEffect = Of(49558292153711299);
        public static readonly Colossal.Version transportMaintenance = Of(49558292153721137);
        public static readonly Colossal.Version taxiDispatchCenter = Of(49558292154051845);
        public static readonly Colossal.Version transportLoadingFactor = Of(49558292154236143);
        public static readonly Colossal.Version cellMapLengths = Of(49558292154631610);
        public static readonly Colossal.Version waterTrade = Of(49558292154967567);
        public static readonly Colossal.Version randomTrafficTypes = Of(49575884341259417);
        public static readonly Colossal.Version modifiedSpeedLimit = Of(49575884341266567);
        public static readonly Colossal.Version savegameTerrainReference = Of(49575884341721968);
        public static readonly Colossal.Version electricityFlashFix = Of(49593476529610042);
        public static readonly Colossal.Version waterSelectedInfoFix = Of(49611068716827700);
        public static readonly Colossal.Version localizationIndex = Of(49611068717217282);
        public static readonly Colossal.Version sewageSelectedInfoFix = Of(49611068717291532);
        public static readonly Colossal.Version leftHandTrafficOption = Of(49611068719523144);
        public static readonly Colossal.Version stalkerAchievement = Of(49611068719650149);
        public static readonly Colossal.Version TLCAchievement = Of(49611068720043961);
        public static readonly Colossal.Version transportLinePolicies = Of(49611068720235993);
        public static readonly Colossal.Version accidentInvolvedFrame = Of(49628660907005912);
        public static readonly Colossal.Version trafficImprovements = Of(49628660907205603);
        public static readonly Colossal.Version statisticsRefactor = Of(49628660908374859);
        public static readonly Colossal.Version cityNameInConfig = Of(49628660908442867);
        public static readonly Colossal.Version cameraPosition = Of(49628660908573491);
        public static readonly Colossal.Version netUpkeepCost = Of(49628665204916274);
        public static readonly Colossal.Version zoneAmbience = Of(49628665205376909);
        public static readonly Colossal.Version obsoletePrefabFix = Of(49628665205576600);
        public static readonly Colossal.Version forestAmbience = Of(49628665205580853);
        public static readonly Colossal.Version spawnLocationRefactor = Of(49628665205781909);
        public static readonly Colossal.Version bottleneckNotification = Of(49628665206166723);
        public static readonly Colossal.Version waterConsumption = Of(49628665206619054);
        public static readonly Colossal.Version transmittedElectricity = Of(49628665206694528);
        public static readonly Colossal.Version harvestedResources = Of(49628665206955845);
        public static readonly Colossal.Version batteryRework = Of(49628665207020964);
        public static readonly Colossal.Version timoSerializationFlow = Of(49628665207862888);
        public static readonly Colossal.Version editorMapTiles = Of(49628665207875005);
        public static readonly Colossal.Version garbageFacilityRefactor = Of(49628665208534412);
        public static readonly Colossal.Version garbageFacilityRefactor2 = Of(49628665208596408);
        public static readonly Colossal.Version statisticsFix2 = Of(49628665208857631);
        public static readonly Colossal.Version levelCrossing = Of(49628665209318405);
        public static readonly Colossal.Version groundPollutionDelta = Of(54044299613517509);
        public static readonly Colossal.Version climateWind = Of(54044299613391146);
        public static readonly Colossal.Version creatureTargetDirection = Of(54044299613728238);
        public static readonly Colossal.Version creatureTargetDirection2 = Of(54044299613777711);
        public static readonly Colossal.Version pathfindImprovement = Of(54044299614050844);
        public static readonly Colossal.Version climateSolarMultiplier = Of(54044299614306168);
        public static readonly Colossal.Version divertResources = Of(54044299614707134);
        public static readonly Colossal.Version totalPathfindCost = Of(54061891801142605);
        public static readonly Colossal.Version temperatureBaseHeight = Of(54061891801401672);
        public static readonly Colossal.Version cornerBuildings = Of(54061891801855427);
        public static readonly Colossal.Version taxiStandFlags = Of(54061891803185290);
        public static readonly Colossal.Version transportLineFlags = Of(54061891803239030);
        public static readonly Colossal.Version transferRequestRefactoring = Of(54061891803574781);
        public static readonly Colossal.Version dispatchRefactoring = Of(54061891803639092);
        public static readonly Colossal.Version mapTileCompleteFix = Of(54061891803965926);
        public static readonly Colossal.Version officeFix = Of(54061891804943789);
        public static readonly Colossal.Version terrainInSaves = Of(54061891806385246);
        public static readonly Colossal.Version saveCompression = Of(54061891806457131);
        public static readonly Colossal.Version noAutoPaybackLoans = Of(54061891806653225);
        public static readonly Colossal.Version loanLastModified = Of(54061891806710353);
        public static readonly Colossal.Version resourceConcentration = Of(54061891807558016);
        public static readonly Colossal.Version needsJobOptimization = Of(54061891808742146);
        public static readonly Colossal.Version serviceImportBudgets = Of(54061891809138620);
        public static readonly Colossal.Version pathfindAccessRestriction = Of(58583083627668720);
        public static readonly Colossal.Version transportWaitTimer = Of(58583083628914235);
        public static readonly Colossal.Version currentVehicleRefactoring = Of(58583083629767363);
        public static readonly Colossal.Version areaLaneComponent = Of(58583083629898542);
        public static readonly Colossal.Version waterFee = Of(58600675816196944);
        public static readonly Colossal.Version trafficFlowFixes = Of(58600675816662899);
        public static readonly Colossal.Version animationStateFix = Of(58600675816727863);
        public static readonly Colossal.Version totalExtractedResources = Of(58600675817259492);
        public static readonly Colossal.Version waterOverflowFix = Of(58600675817306620);
        public static readonly Colossal.Version officePropertyComponent = Of(58600675817708555);
        public static readonly Colossal.Version unemploymentByEducation = Of(58600675817709027);
        public static readonly Colossal.Version statsLastFrameIndex = Of(58600675817790064);
        public static readonly Colossal.Version netInfoviewImprovements = Of(58600675819220052);
        public static readonly Colossal.Version netPollutionAccumulation = Of(58600675819405773);
        public static readonly Colossal.Version naturalResourceRenewalRate = Of(58600675819940238);
        public static readonly Colossal.Version trafficBottlenecks = Of(58600675820465912);
        public static readonly Colossal.Version usedPathfindMethods = Of(58600675820522683);
        public static readonly Colossal.Version trafficBottleneckPosition = Of(58600675820592584);
        public static readonly Colossal.Version boardingTest = Of(58600675820858673);
        public static readonly Colossal.Version taxiServiceDistricts = Of(58600675822167043);
        public static readonly Colossal.Version electricityImprovements = Of(58600675822818084);
        public static readonly Colossal.Version naturalDisasterOption = Of(58600675822889859);
        public static readonly Colossal.Version randomTrafficFlags = Of(58600680118105453);
        public static readonly Colossal.Version electricityImprovements2 = Of(58600680118112500);
        public static readonly Colossal.Version unlimitedMoneyAndUnlockAllOptions = Of(58600680118263584);
        public static readonly Colossal.Version tradeBalance = Of(58600680119031178);
        public static readonly Colossal.Version waterInterpolationFix = Of(58600680119891262);
        public static readonly Colossal.Version taxiFee = Of(58600680120083353);
        public static readonly Colossal.Version storageConditionReset = Of(58600680120469813);
        public static readonly Colossal.Version companyNotifications = Of(58600680120861803);
        public static readonly Colossal.Version randomChirpLikes = Of(58600680122376535);
        public static readonly Colossal.Version resource32bitFix = Of(58600680122889362);
        public static readonly Colossal.Version pathfindState = Of(58600680123748496);
        public static readonly Colossal.Version populationComponent = Of(58600680124464913);
        public static readonly Colossal.Version laneElevation = Of(58600680126440321);
        public static readonly Colossal.Version batteryRework2 = Of(58600680126514232);
        public static readonly Colossal.Version parkingRotation = Of(58600680127215090);
        public static readonly Colossal.Version landfillVehicles = Of(58600680127423440);
        public static readonly Colossal.Version powerPlantConsumption = Of(58600680127491994);
        public static readonly Colossal.Version stackedObjects = Of(58600680127744733);
        public static readonly Colossal.Version electricityStats = Of(58600680128217250);
        public static readonly Colossal.Version batteryStats = Of(58600680128218769);
        public static readonly Colossal.Version batteryLastFlow = Of(58600680128345184);
        public static readonly Colossal.Version powerPlantLastFlow = Of(58600680128483366);
        public static readonly Colossal.Version trainPrefabFlags = Of(288232579783159033);
        public static readonly Colossal.Version residentialDemandSplit = Of(288232579785839633);
        public static readonly Colossal.Version residentialDemandSplitUI = Of(288232579786361740);
        public static readonly Colossal.Version serviceConsumption = Of(288232579786439196);
        public static readonly Colossal.Version editorContainerGroupIndex = Of(288232579788193699);
        public static readonly Colossal.Version laneSubFlow = Of(288232579792784028);
        public static readonly Colossal.Version penaltyCounter = Of(288232579788265820);
        public static readonly Colossal.Version buildableArea = Of(288232579790161959);
        public static readonly Colossal.Version boneRelativeObjects = Of(288232579790432709);
        public static readonly Colossal.Version extractorSubAreas = Of(288232579791873855);
        public static readonly Colossal.Version demandFactorCountSerialization = Of(288232579791864427);
        public static readonly Colossal.Version animalNavigation = Of(288232579792004611);
        public static readonly Colossal.Version waterPipeFlowSim = Of(288232579792458408);
        public static readonly Colossal.Version waterPipePollution = Of(288232579793119957);
        public static readonly Colossal.Version continuousChirpLikes = Of(288232579793316363);
        public static readonly Colossal.Version companyDemandOptimization = Of(288232579794158628);
        public static readonly Colossal.Version flowJobImprovements = Of(288232579794167362);
        public static readonly Colossal.Version utilityFeePrecision = Of(288232579794172539);
        public static readonly Colossal.Version enableableCrimeVictim = Of(288232579796319546);
        public static readonly Colossal.Version prefabRefAbuseFix = Of(288232579796581884);
        public static readonly Colossal.Version terrainWaterSnowCompression = Of(288232579796584093);
        public static readonly Colossal.Version saveOptimizations = Of(288232579796909706);
        public static readonly Colossal.Version happinessFactorSerialization = Of(288232579796984289);
        public static readonly Colossal.Version trainRouteSecondaryModelFix = Of(288232579797038382);
        public static readonly Colossal.Version pollutionFloatFix = Of(288232579797372928);
        public static readonly Colossal.Version waterPipeFlags = Of(288232579797439037);
        public static readonly Colossal.Version enableableLocked = Of(288232579797442642);
        public static readonly Colossal.Version lightningSimulation = Of(288232579797709209);
        public static readonly Colossal.Version pedestrianBorderCost = Of(288232579797761482);
        public static readonly Colossal.Version passengerWaitTimeCost = Of(288232579797774295);
        public static readonly Colossal.Version passengerWaitTimeCost2 = Of(288232579797898407);
        public static readonly Colossal.Version editorContainerFix = Of(288232579797905477);
        public static readonly Colossal.Version telecomNeed = Of(288232579797954824);
        public static readonly Colossal.Version outsideConnNames = Of(288232579798177939);
        public static readonly Colossal.Version weatherPhenomenonFix = Of(288232584093260954);
        public static readonly Colossal.Version stuckTrainFix = Of(288232584093395144);
        public static readonly Colossal.Version roadSideConnectionImprovements = Of(288232584094105980);
        public static readonly Colossal.Version outsideConnectionRemoteness = Of(288232584094965678);
        public static readonly Colossal.Version serviceFeeFix = Of(288232584095093308);
        public static readonly Colossal.Version zoneHeightLimit = Of(288232584095095640);
        public static readonly Colossal.Version pillarTerrainModification = Of(288232584095165190);
        public static readonly Colossal.Version buildingEfficiencyRework = Of(288232584095419510);
        public static readonly Colossal.Version reverseServiceRequests = Of(288232584095623640);
        public static readonly Colossal.Version reverseServiceRequests2 = Of(288232584095687964);
        public static readonly Colossal.Version policeShiftEstimate = Of(288232584095885350);
        public static readonly Colossal.Version signatureBuildingComponent = Of(288232584096015768);
        public static readonly Colossal.Version waterGridNotNeeded = Of(288232584096407038);
        public static readonly Colossal.Version missingOwnerFix = Of(288232584096600003);
        public static readonly Colossal.Version waterConsumerFlags = Of(288232584096605674);
        public static readonly Colossal.Version dangerLevel = Of(288232584097062422);
        public static readonly Colossal.Version cityTradeCost = Of(288232584097255075);
        public static readonly Colossal.Version pollutionMultiplierChange = Of(288232584097514799);
        public static readonly Colossal.Version upkeepModifierRelative = Of(288232584098177620);
        public static readonly Colossal.Version commuterOriginalFrom = Of(288232584098442281);
        public static readonly Colossal.Version meshGroups = Of(288232584105048738);
        public static readonly Colossal.Version buildableAreaFix = Of(288232584098634699);
        public static readonly Colossal.Version serviceCompanyConsuming = Of(288232584099094950);
        public static readonly Colossal.Version surfaceStates = Of(288232584103215856);
        public static readonly Colossal.Version groundWaterPollutionFix = Of(288232584099743799);
        public static readonly Colossal.Version meshColors = Of(288232584105048738);
        public static readonly Colossal.Version constructionProgress = Of(288232584100537393);
        public static readonly Colossal.Version homelessPark = Of(288232584100538039);
        public static readonly Colossal.Version transportInterval = Of(288232584103481271);
        public static readonly Colossal.Version terrainGuidToHash = Of(288232584103605246);
        public static readonly Colossal.Version snow16bits = Of(288232584105177212);
        public static readonly Colossal.Version worldmapInSaves = Of(288232584107098890);
        public static readonly Colossal.Version laneCountOverflowFix = Of(288304048068324128);
        public static readonly Colossal.Version plantUpdateFrame = Of(288304048068975576);
        public static readonly Colossal.Version fenceColors = Of(288339241031316522);
        public static readonly Colossal.Version statisticOverflowFix = Of(288339236736226608);
        public static readonly Colossal.Version yogaAreaFix = Of(288444785558968430);
        public static readonly Colossal.Version garbageProducerFlags = Of(288479969931580179);
        public static readonly Colossal.Version residentPseudoRandomFix = Of(288479969931844966);
        public static readonly Colossal.Version laneDirectionNetObject = Of(288497562118011219);
        public static readonly Colossal.Version spawnLocationGroup = Of(288497562119008406);
        public static readonly Colossal.Version resetNegativeResource = Of(288515154305302679);
        public static readonly Colossal.Version xpRewardRecord = Of(288515154305380371);
        public static readonly Colossal.Version statisticPrecisionFix = Of(288567930865944258);
        public static readonly Colossal.Version obsoleteNetPrefabs = Of(288567930867179048);
        public static readonly Colossal.Version waterfrontAmbience = Of(288620707427990932);
        public static readonly Colossal.Version forestAmbientFix = Of(288585523054073462);
        public static readonly Colossal.Version happinessAdjustRefactoring = Of(288585523054266692);
        public static readonly Colossal.Version resourcePileFixes = Of(288603115241105589);
        public static readonly Colossal.Version placeholderCleanup = Of(288603115241490464);
        public static readonly Colossal.Version obsoleteNetLanePrefabs = Of(288620707427794324);
        public static readonly Colossal.Version requestDispatchIndex = Of(292754871150267826);
        public static readonly Colossal.Version averageHealth = Of(292754871150273284);
        public static readonly Colossal.Version windDirection = Of(292754871150925055);
        public static readonly Colossal.Version constructionSpeed = Of(292772463337422165);
        public static readonly Colossal.Version pathfindRestrictions = Of(292772463338283401);
        public static readonly Colossal.Version economyFix = Of(292772463338604480);
        public static readonly Colossal.Version unlockMapTilesOption = Of(292790055525176311);
        public static readonly Colossal.Version saveGameUsedMods = Of(292790055526095478);
        public static readonly Colossal.Version waterFeeReset = Of(292790055526499571);
        public static readonly Colossal.Version cacheRouteColors = Of(292825239899033490);
        public static readonly Colossal.Version homelessFix = Of(292878016461486836);
        public static readonly Colossal.Version clearMovingInHousehold = Of(292878016461754188);
        public static readonly Colossal.Version removeGroundPollutionDelta = Of(292895608648315008);
        public static readonly Colossal.Version statisticUnifying = Of(292895608648387924);
        public static readonly Colossal.Version addNightForestAmbienceSound = Of(292895608648977769);
        public static readonly Colossal.Version saveRadioStations = Of(292895608649371486);
        public static readonly Colossal.Version addMinimumWorkersLimit = Of(292895608649890002);
        public static readonly Colossal.Version findJobOptimize = Of(292930793023748839);
        public static readonly Colossal.Version roadPatchImprovements = Of(297240878606798494);
        public static readonly Colossal.Version countHouseholdDataFix = Of(297258470793843146);
        public static readonly Colossal.Version deathFix = Of(297276062979998092);
        public static readonly Colossal.Version deathWaveMitigation = Of(297276062981770705);
        public static readonly Colossal.Version waterParamsMigrated = Of(301762070430903606);
        public static readonly Colossal.Version garbageFeeReset = Of(310874822824251924);
        public static readonly Colossal.Version current = Of(315255277153176524);
    }

    public enum FormatTags
    {
        ShortLaneOptimization,
        HomelessAndWorkerFix,
        CompanyAndCargoFix,
        TradeCostFix,
        TerrainSystemCleanup,
        FishResource,
        AquacultureLandAmbience,
        BpPrefabData,
        ContentPrefabInCityConfiguration,
        SeagullAmbience,
        BPDLCAchievement,
        StandingLegOffset,
        CargoPortCleanup,
        NewWaterSources,
        RemoveConsumptionAccumulator,
        TrackCompanyCustomersAndTaxes,
        ActivityProps,
        UnifyCompanyStatistics,
        UnemploymentAffectHappiness,
        HouseholdConsumptionFix,
        MovingAwayReason,
        SicknessHealthPenalty,
        LevelingFixReset,
        IndustrialConsumptionAccumulator,
        LevelUpStatistics,
        WaterfrontLowCommercialZone,
        OldTownAmbience,
        WaterSourceYPositionFix,
        TrackProcessingMail,
        TrackCitizenEconomyStats,
        DelayMoveAwayCompany,
        TrackCityMaxProduction,
        BicycleDataMigration,
        EasyModeDeathRateFix,
        HouseholdPetLimit,
        PrefabIDHash,
        TripPriority,
    }
}
