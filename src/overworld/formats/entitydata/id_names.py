"""The game's names for its numbers, as of Bug Fables Internal Docs commit 00f636d.

The facts are from its "Enums and IDs" pages, by aldelaro5. A name's position is its number. After
`=` comes the English name where that differs, with `_` for a space.
"""
# ruff: noqa: RUF001 - the Dead Landers have Greek letters

SPRITES = """
    Bee Beetle Moth LadybugKnight ButterflyGirl MessengerAnt MinerAnt1 SleepyMinerAnt
    OverseerMinerAnt BeeMinerAnt Mothiva FuzzyMoth MaskedMoth CordycepsAnt Mushroom TestCube
    TestButton OldBoringBeetle FlyChef Jaune Zasp DrNeolith Cactus TestSign SavePoint DigMound
    AntInnkeeper AntKid MothKid Pillbug OGBeetle GenericAnt AntSoldier1 Samira BadgeBeetle
    BounceShroom SwitchCrystal SodaCap Armorpillar AncientPressurePlate PushRock CoilyVine Spuder
    CrystalBerry Seedling Kina Maki Gen Eri ShielderAnt TrappedMoth MantisAccountant AncientPlatform
    LongAncientPlatform BigCrystalSwitch SmallAncientPlatform Chubee Thief Bandit SneilEnemy
    Crickerly CaravanSmolBug LadybugGirl LadybugBoy Mar Genow Trist OrangeBeetle Acornling Weevil
    FlyTrapPlatform CommonSticcBug KungFuMantis MrTester AngryPlant OmaBug Madeleine FlyTrap
    MantisAcolyte CurledVineGround Venus Bae Barkeeper EdgeBeetle OrangeBarBug Shades RoyalGuard
    MosquitoGal StickShopkeeper BeetleInnkeeper ShyBee ArrogantBee BeeKid ContestBee AntSoldier2
    AntCapitain AntQueen Libraryant1 Libraryant2 WaspTrooper ScrewSwitch Aphid WoolyAphid Cochinael
    FatMinerAnt WoodenSwitch WoodenPlatform MantisBarkeeper SticcGirl LadybugGHRed LadybugGHOrange
    SleepyStickBug MantisChef FarmerAnt1 FarmerAnt2 FarmerAnt3 BeeGuard ProfHoneycomb Hawk Mayor
    Midge VenusGuardian OldAnt GenericAnt2 ButterflyGuy FortuneTeller Stratos Delilah BlackStickBug
    OfferingAltar Underling Scarlet Tanjerin TanjerinHorn GoldenSeedling Pseudoscorp Sandworm
    Carmina Burglar MotherChomper Sirfy Isau CricketShopkeeper FakeLegStickBug DragonflyGuy
    CricketGuy1 CricketGuy2 FortuneSister BeetleMerchantBag MothMerchantBag ButterflyGuyDR
    StickBugDR TermiteGirl WaspInnkeeper MuseumMoth BumbleBarkeeper CoolMosquito RoachShaman
    QueenBee DocHB HBAssistant FashionBee ToughBee SmugBeeKid TolBee EdgeArtBee FashionMoth GuideBee
    GiftShopBee ChompyChan BeeOverseer WorkerBee1 WorkerBee2 Maldibee GlassesMantis BeeBot
    SmallMothGuy Abomihoney Turret Denmuki BeeBoss WaspScout BigSailorGuy SmallSailorGuy SailorGirl
    PierMantisCook FatScubaAnt ThinScubaAnt Ahoneynation Menderbot ElectroPlatform HoneyGrate
    MadeleineButler BLANK NerdyCicada Astotheles Eophi SmallMinerAnt FarmerMinerAnt ButterflyCMaster
    ArcadeTermite Scorpion BankerAnt Bulkbee MantisMerchant Krawler Cape CursedSkull IcePillarObj
    OldMoth PinkMoth Watcher icepillar SandPillar WaspKing Eremi RollingRock Abombhoney WormBeetle
    SnailBeetle Kali Bomby DragonflyLady CardGuard HotelRecep MIMosquito Alex Butomo HaughtyAnt
    SeedlingKing Yin Flowering Plumpling JumpingSpider LeafbugNinja LeafbugArcher LeafbugClubber
    Patton MimicSpider SkullCaterpillar LongLegs Centipede Lilypad ChomperBrute WoodenPPlate
    RopePlatform Mantidfly WaspDriller WaspBomber Jayde WaspGeneral WaspQueen Futes HungryAnt
    TraitorWasp WildChomper Submarine TermiteScientist GazingTermite EdgeTermite SwordTermite
    TermiteInnkeeper TermiteSoldier TermiteNasute Zombee Zombeetle Bloatshroom TermiteShopkeeper
    TermiteBarkeeper TermiteQuestgiver TermiteKing TermiteQueen ButterflyGirl2 TiredLadybug
    StickBug2 WeirdTermite ShortTermite ShortTermite2 TermiteGirl2 BandanaTermite CherryMerchant
    WorkingTermite PierTermite PoorTermite PoorTermiteSister ScarfTermite TermiteCashier TrialRoach
    ScientistRoach PrimalWeevil TangySeller ToyMerchant Wizard ColiseumTermite RoyalTermiteWorker
    SittingAnt TermiteOwner TermiteScientist2 Gachapon MaskedMF1 MaskedMF2 MaskedMF3 MaskedMF4
    FalseMonarch Mothfly MothflyCluster Ironclad ToeBiter MidgeBroodmother FLMinerAnt FGMinerAnt
    RPMinerAnt CloakAnt CicadaGuy2 StickbugGuy2 VeilBee BumblebeeGirl SmallBeetleGuy LeafAnt BookAnt
    SmugWeakGuy Layna LaynaPet BrotherTermite SeedlingTermite JojoTermite WrappedTermite Strider
    DivingSpider Cenn Pisci Ruffian SandWyrm SandWyrmTail StagBeetle PisciWall Riz RizSister
    RizGrandpa BackerStickBug Zommoth FitTermite TermiteNasuteSmol PeacockSpider PrisonGate
    PrisonGateLocal SteelSwitch MoleCricketGuy MoleCricketGirl UltimaxTank Kenny DeadLanderA
    DeadLanderB DeadLanderC RoachElder BuffRoachGuy WalkingRoachGuy BeeButler BigBeetle
    CowboyStickbug RichAnt RichKid ShadyLadybug RichMoth TeaMoth MaskStickbug WindUp PierGirl KeyR
    KeyL Tablet EverlastingKing YinMoth Pitcher PitcherSummon Poppy BookWaspGuy CardBumblebee Effo
    DragonflyBlacksmith WaspTwinA WaspTwinB WaspBoyfriend BombMaster BombFanatic OldSailorMantis
    CardWasp CardBumble CardBee CardJudge Comfy Soto RoachGirl RichMantis RichStagBeetle
    RichRhinoBeetle CardStickbug MasterSlice BounceShroom2 FireKrawler FireCape FireWarden
    TermiteGirl3 Cerise WoodenPPlate2 RecipeGuy Roy
"""

ENEMIES = """
    CordycepsAnt=Zombiant Mushroom=Jellyshroom Spuder=Spider Zasp Cactus=Cactiling
    Pseudoscorpion=Psicorp Thief Bandit ArmoredPoly=Inichas Seedling FlyingSeedling
    MakiTutorial=Maki MothWeb=Web SpuderReal=Spider Sneil=Numbnail Mothiva1=Mothiva Acornling Weevil
    MrTester AngryPlant=Venus'_Bud FlyTrap=Chomper Acolyte=Acolyte_Aria AcolyteVine=Vine
    Beetle=Kabbu VenusBoss=Venus'_Guardian WaspTrooper WaspBomber WaspDriller WaspHealer=Wasp_Scout
    Midge Underling Scarlet=Monsieur_Scarlet GoldenSeedling Sandworm=Arrow_Worm Carmina SeedlingKing
    MidgeBroodmother=Broodmother Plumpling Flowering=Flowerling Burglar BanditLeader=Astotheles
    MotherChomper Ahoneynation BeeBot=Bee-Boop BeeTurret=Security_Turret ShockWorm=Denmuki
    BeeBoss=Heavy_Drone_B-33 MenderBot=Mender Abomihoney Scorpion=Dune_Scorpion SandWyrm=Tidal_Wyrm
    Kali Zombee Zombeetle ZombieRoach=The_Watcher PeacockSpider Bloatshroom Krawler
    Cape=Haunted_Cloth SandWall IceWall CursedSkull=Warden WaspKingIntermission=Wasp_King
    JumpingSpider MimicSpider LeafbugNinja LeafbugArcher LeafbugClubber SkullCaterpillar=Madesphy
    Centipede=The_Beast ChomperBrute Mantidfly WaspGeneral=General_Ultimax WildChomper
    TermiteSoldier=Cross TermiteNasute=Poi PrimalWeevil FalseMonarch Mothfly MothflyCluster
    Ironclad=Ironnail ToeBiter=Belostoss Ruffian Strider=Water_Strider DivingSpider Cenn Pisci
    DeadLanderA=Dead_Lander_α DeadLanderB=Dead_Lander_β DeadLanderG=Dead_Lander_γ WaspKing
    EverlastingKing=The_Everlasting_King Maki Kina Yin UltimaxTank Zommoth Fisherman=Riz
    Pitcher=Devourer SandWyrmTail=Tail PisciWall=Rock_Wall KeyR=Ancient_Key KeyL=Ancient_Key
    Tablet=Ancient_Tablet PitcherFlytrap=Flytrap FireKrawler FireWarden FireCape IceKrawler
    IceWarden TANGYBUG Stratos Delilah HoloVi=Vi HoloKabbu=Kabbu HoloLeif=Leif
"""

ITEMS = """
    CrunchyLeaf HoneyDrop VitalitySeed=Spicy_Berry GenerousSeed=Burly_Berry
    VigorousSeed=Super_Pepper BurlySeed=Iron_Seed MoneySmall MoneyMedium Mistake
    CookedLeaf=Leaf_Omelet HoneydLeaf MagicDrops=Magic_Seed ClearWater Mushroom CookedShroom
    GlazedShroom=Mushroom_Salad LeafSalad AphidEgg Omelet=Fried_Egg HeartyBreakfast GlazedHoney
    HoneyShroom=Sweet_Shroom HoneyDanger=Sweet_Danger HardSeed DotBall=Dotted_Ball
    GBugRangerPlushie=Bug_Ranger_Plushie DangerShroom ExplorerPermit CookedDanger
    SweetCrystal=Coal_Crystal SpicyBomb PoisonBomb KingDinner=Queen's_Dinner
    MushroomStick=Mushroom_Skewer RoastBerry=Roasted_Berries Abomihoney ClearBomb AntCompass
    ChomperSeed BerryJuice NumbDart=Numbnail_Dart Map=Map_of_Bugaria Ice=Magic_Ice
    Battery=Shock_Berry FrostBomb NumbBomb SleepBomb ShavedIce AphidMilk=Aphid_Dew HoneyIceCream
    HoneyMilk=Sweet_Dew IceCream LoreBook FrozenSalad=Cold_Salad FlowerKey OfferingA=Sun_Offering
    OfferingB=Moon_Offering MothivaDoll GHCrank=Wooden_Crank CrankHalfA=Big_Crank_Top_Half
    MainCrank=Big_Crank CrankHalfB=Big_Crank_Bottom_Half Abombhoney=Abombination SpyData
    PoisonSpud=Danger_Spud BakedYam FrenchFries=Spicy_Fries BurlyChips FlourBag=Bag_of_Flour
    YamBread SpicyCandy BurlyCandy DryBread NutCake=Nutty_Cake PoisonCake ShockCandy PlainTea
    TangyBerry TangyJam TangyJuice SpicyTea BurlyTea FrostPie HeartBerry BellBerry=Bond_Berry
    TangyPie Donut=Crisbee_Donut TangyCarpaccio PoisonDart BedBug JellyBean=Succulent_Berry
    CookedJellyBean=Succulent_Platter DesertKey QuestBook=Overdue_Book ChomperRibbon=Pretty_Ribbon
    BeeCard=Factory_Pass ShockShroom=Agaric_Shroom ShellOil=Shell_Ointment CrimsonOre BeeHat
    BlankCard SpadeCard=1-Suit_Card DualCard=2-Suit_Card TriadCard=3-Suit_Card
    FullCard=Full_Suit_Card YinKey=Heaven_Key YangKey=Earth_Key LonglegSummoner StolenSilk
    TrialKey=Mysterious_Piece GameToken=Game_Tokens HideoutKey=Rusty_Key TanjerinHorn=Orange_Horn
    SandCastleKey SandCastleSmallKey=Ancient_Key SandCastleBossKey=Big_Ancient_Key
    SnakemouthKey=Peculiar_Gem BombyHat=Top_Hat SeedlingCrystal=Crystal_Fruit WaspKey
    JaydeStew=Jayde's_Stew BlackCherry=Dark_Cherries CherryPie MiracleShake BerrySmoothie Squash
    SquashCandy SophiePetal SucculentCookie=Succulent_Cookies Pudding=Sweet_Pudding
    SquashSoda=Mega-Rush™ HPPotion ATKPotion DEFPotion TPPotion SuperHPPotion SuperTPPotion MPPotion
    ShadyNote BlackPaint=Blackest_Paint RedPaint DefRootCloak=Root_Cloth AntToy=Ant_Doll
    MIToy=Eastern_Doll MushroomCandy=Mushroom_Gummies TermiteLunch=Wrapped_Lunch
    CrownCrystal=Crystal_Crown DrowsyCake LeafCroisant=Leaf_Croissant Package
    RainbowCrystal=Crystal_Feather FangCrystal=Crystal_Fang CherryBomb=Cherry_Bombs SquashPuree
    MiteBurg=Mite_Burger ProteinShake=Aphid_Shake Guarana=Mystery_Berry SmallGear
    MedGear=Medium_Gear BigGear LabCard PrisonKey HustleSeed=Hustle_Berry PrisonBookA=History_Book
    PrisonBookB=History_Book PrisonBookC=History_Book PrisonBookD=History_Book LeafUmbrella
    PoisonRibbon=Venom_Ribbon NumbRibbon=Shocking_Ribbon SleepRibbon=Drowsy_Ribbon BigMistake
    BurlyBomb BerryShake=Berry_Jam BadBook MechArm=Mechanical_Claw PlatinumCard Coffee=Hot_Drink
    CoffeeCandy=Hustle_Candy SquashPie=Squash_Tart PlumplingPie DangerDish
    HoneyPancake=Honey_Pancakes FlameRock CardTrophy RedRibbon=Team_Ribbon MoneyBig
"""

MEDALS = """
    HPPlus TPPlus Detector AttackUp=Last_Attack DefenseUp=Last_Stand SpeedUp=Quick_Flea
    PoisonAttacker PoisonResistance Berserker PoisonDefender Empower DoublePain=Hard_Mode
    SleepyResistance=Sleep_Resistance MightyPeeble=Mighty_Pebble SpikeBod=Spiky_Bod Depower1=Break
    Depower2=Break+ HPScope=Spy_Specs BumpAttack=Bug_Me_Not! SuperBlock FavoriteOne
    NumbResis=Numb_Resistance PoisonNeedle=Poison_Needles StrongStart WeakStomach TPSaver
    ReversePoison=Reverse_Toxin EternalPoison=Eternal_Venom Beemerang2=A.D.B.P_Enhancer
    MightierPebble DoublePainReal=Hard_Hits Empower2=Empower+ LifeSteal=Life_Stealer
    FreezeResistance ShockTrooper FrontSupport BackSupport Emfeeble=Enfeeble Emfeeble2=Enfeeble+
    Fortify Fortify2=Fortify+ NumbNeedle=Sleepy_Needles EXPBoost=EXP_Booster
    StatusBoost=Status_Booster PoisonTouch RelayTransfer=Status_Relay FrostBite HeavySleeper
    SecurePouch PowerExchange DefenseExchange Tardigrade=Tardigrade_Shield ChargeUp
    ChargeUp2=Charge_Up+ LeafCloak RandomStart Meditation ElecNeedles=Electric_Needles
    NeedlePincer=Block_Heal FreezeTime=Extra_Freeze HeavyThrow Reflection Prayer AntlionJaws
    HappyHeart=HP_Core HappyTP=TP_Core ResistAll TauntPlus=Deep_Taunt MiracleMatter VictoryBuzz
    HealingBuzz=Triumph_Buzz CrazyPrepared HPFunnel=Life_Cast HardCharge HealPlus StatusMirror
    LuckierDay Plating=First_Plating Seedling=Seedling_Affinity BerryFinder
    RoyalDecree=Royal_Calling BadDream=Bad_Dreams Hook=Bait_Hook HoloCloak Pip=Pip_Finder
    Helper=We_Owe_Ya! Ambush=Ambusher LastWind ItemRecycle=Item_Recycler BombPlus=Bomb_Master
    HelperBoost
"""

MAPS = """
    TestRoom NearSnakemouth OutsideSnakemouth AntTunnels DesertEntrance DesertBadlands
    DesertBookArea DesertRockFormation DesertTrenchSouth BugariaMainPlaza BugariaCommercial
    SnakemouthBridgeRoom SnakemouthDoorRoom SnakemouthFallRoom SnakemouthLake SnakemouthEmpty
    BugariaOutskirtsOutsideCity BugariaOutskitsSnakemouthCorridor1
    BugariaOutskirtsSnakemouthCorridor2 SnakemouthUndergrondDoor SnakemouthMushroomPit
    SnakemouthTreasureRoom SnakemouthUndergroundRightA SnakemouthUndergroundRightB
    SnakemouthUndergroundLeftA SnakemouthUndergroundLeftB BugariaTheater ChucksAbode
    BugariaResidential GoldenHillsCableCar UndergroundBar AntPalace1 AntPalace2 AntBridge
    AntPalaceLibrary GoldenPathTunnel BOGoldenPath AntPalaceWarRoom GoldenHillsPath2
    GoldenSettlementEntrance GoldenSettlement1 GoldenSettlement1Night GoldenSettlement2
    GoldenSettlement2Night GoldenHillsPath3 GoldenHillsDungeonEntrance GoldenHillsDungeonLeftMain
    GoldenHillsDungeonCrankLeft GoldenHillsDungeonRightCrank GoldenHillsLowerRightCrank
    GoldenHillsDungeonLeftCrankHalf GoldenHillsDungeonUpperMain GoldenHillsDungeonUpperSide
    GoldenHillsDungeonBoss BugariaPier BugariaOutskirtsEast1 BugariaOutskirtsEast2
    BOLostSandsEntrance DefiantRoot1 DefiantRootWell DefiantRoot2 DefiantRoot3 BeehiveOutside
    BeehiveThroneRoom BeehiveScannerRoom GoldenSettlement3 GoldenSettlement3Night BeehiveMainArea
    HBsLab BeehiveBalcony HoneycombsLab JaunesGallery HoneyFactoryEntrance AntMinesBreakRoom
    HoneyFactoryWorkerRooms HoneyFactoryCore DesertDREastEntrance DesertFGBorder
    DesertDRSouthEntrance DesertBadgeAlcove DesertCaravanMap DesertSandPitArea DesertBeforeGH
    FactoryProcessingFirstRoom FactoryProcessing2 FactoryProcessingPump FactoryProcessingPuzzle1
    FactoryProcessingPuzzle2 FactoryProcessingPuzzle3 FactoryProcessingMalbee FactoryStorageMaze
    FactoryStorageElevator FactoryStorageMiniboss FactoryStorageOverseer MetalIsland1
    DesertRoachVillage DesertOasis DesertOasisEntrance DesertWestDunes HideoutEntrance HideoutCell
    HideoutCentralRoom HideoutLeftA HideoutStairsRoom HideoutGarden HideoutWestStorage HideoutRightA
    DesertSandCastle DesertMountain DesertTrenchMiddle DesertJumpPuzzle DesertSouthern
    DesertScorpion DesertEastmost GoldenSMinigame Blank SandCastleEntrance SandCastleSlidePuzzle
    SandCastleStatueRoom SandCastleBasement SandCastleRoof SandCastleMainRoom SandCastleBossKeyRoom
    BugariaPlazaAttack BugariaBridgeAttack BugariaCastleAttack SandCastlePressurePuzzle
    SandCastleRockRoom SandCastleBossRoom SandCastleTreasureRoom BugariaAssociationAttack
    MetalIsland2 StreamMountain1 StreamMountain2 StreamMountain3 FGCave SeedlingHaven FarGrasslands1
    FarGrasslandsOutsideCave FarGrasslandsWizard FarGrasslands2 FarGrasslandsLake
    FarGrasslandsOutsideVillage FarGrasslands3 FishingVillage SwamplandsEntrance FGOutsideSwamplands
    WaspKingdomOutside Swamplands2 BarrenLandsEntrance BarrenLandsCD Swamplands3 SwamplandsBridge
    FarGrasslands4 SwamplandsBoss ChomperCave1 ChomperCaves2 ChomperCaves3 Swamplands4 Swamplands5
    Swamplands6 Swamplands7 Swamplands8 WaspKingdom1 WaspKingdom2 WaspKingdom3 WaspKingdom4
    WaspKingdom5 WaspKingdomPrison WaspKingdomJayde WaspKingdomMainHall WaspKingdomThrone
    WaspKingdomQueen TermiteOutside TermiteMainPlaza TermiteRoyalChamber TermiteIndustrial
    TermitePier TermiteColiseum1 TermiteColiseum2 BarrenLandsBeefly BarrenLandsAntTunnel
    BarrenLandsMiniboss MetalLake SnakemouthTop CaveOfTrials WizardTowerBasement WizardTowerStairs
    WizardTowerAttic BarrenLandsPinkSpider BarrenLandsTanks BarrenLandsMushrooms AbandonedCity
    BarrenLandsPumpkins BarrenLandsCloud BarrenLandsRock AbandonedCityTent PowerPlant
    BroodmotherLair BarrenLandsSideGPT GoldenPathTunnel2 FGClearing StreamMountain4 GoldenPitcher1
    StreamMountain5 GoldenPitcher2 MysteryIsland MysteryIslandInside UpperSnekEntrance
    UpperSnekTransition UpperSnekSwitchPuzzle UpperSnekBeforeBoss UpperSnekPressurePlateRoom
    UpperSnekBossRoom UpperSnekMiddleRoom UpperSnekPlatformRoom UpperSnekRiverPuzzle
    UpperSnekGeizerRoom RubberPrisonPier RubberPrisonCheckpointCorridor RubberPrisonSpikeRoom
    RubberPrisonCells1 RubberPrisonCells2 RubberPrisonLibrary RubberPrisonCafeteria RubberPrisonGym
    RubberPrisonSecurity HermitCave MetalIslandAuditorium RubberPrisonOffice RubberPrisonThirdFloor
    RubberPrisonGiantLairBridge GiantLairEntrance GiantLairDeadLands1 GiantLairDeadLands2
    GiantLairFridgeOutside GiantLairFridgeInside GiantLairRoachVillage GiantLairSaplingPlains
    PitcherPlantArena BugariaEndPlaza BugariaEndBridge BugariaEndThrone WaspKingdomDrillRoom
    GiantLairBeforeBoss GiantLairBeforeBoss2
"""
