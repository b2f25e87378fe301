// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [
  .treatAllWarnings(as: .error),
  // The work for each glyph crosses five modules. The debug build, which the tests link, keeps the
  // exclusivity checks.
  .unsafeFlags(
    ["-cross-module-optimization", "-enforce-exclusivity=unchecked"], .when(configuration: .release)
  ),
]

func library(_ name: String, _ dependencies: [String], alwaysOptimized: Bool = false) -> Target {
  .target(
    name: name, dependencies: dependencies.map { .target(name: $0) },
    swiftSettings: strict + (alwaysOptimized ? [.unsafeFlags(["-O"])] : []))
}

func tests(_ name: String, _ dependencies: [String]) -> Target {
  .testTarget(
    name: name, dependencies: dependencies.map { .target(name: $0) }, swiftSettings: strict)
}

func system(_ name: String, pkgConfig: String, apt: String) -> Target {
  .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt])])
}

let package = Package(
  name: "textfx",
  products: [
    .executable(name: "textfx", targets: ["textfx"]),
    .library(name: "TextEffects", targets: ["TextEffects"]),
    .library(name: "TextEffectsUI", targets: ["TextEffectsUI"]),
  ],
  targets: [
    system("CFreeType", pkgConfig: "freetype2", apt: "libfreetype6-dev"),
    system("CHarfBuzz", pkgConfig: "harfbuzz", apt: "libharfbuzz-dev"),
    system("CFontconfig", pkgConfig: "fontconfig", apt: "libfontconfig-dev"),
    // It comes with no file for pkg-config.
    .systemLibrary(name: "CHyphen", providers: [.apt(["libhyphen-dev"])]),
    system("CPNG", pkgConfig: "libpng", apt: "libpng-dev"),
    system("CWebP", pkgConfig: "libwebpdemux", apt: "libwebp-dev"),
    system("CColor", pkgConfig: "lcms2", apt: "liblcms2-dev"),
    system("CISAL", pkgConfig: "libisal", apt: "libisal-dev"),
    system("CMarkdown", pkgConfig: "md4c", apt: "libmd4c-dev"),
    system("CZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),
    system("CZip", pkgConfig: "libzip", apt: "libzip-dev"),
    system("CLibXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev"),
    system("CExpat", pkgConfig: "expat", apt: "libexpat1-dev"),
    // Pixel loops are hundreds of times slower unoptimized, so debug builds optimize them too.
    .target(
      name: "CKernels", cSettings: [.unsafeFlags(["-O3", "-ffp-contract=off", "-fno-math-errno"])]),
    // libjpeg reports errors by a jump, which must not cross Swift code.
    .target(name: "CJPEG", linkerSettings: [.linkedLibrary("jpeg")]),
    .target(name: "CHTML", dependencies: ["CLibXML"]),
    .target(name: "CICU", linkerSettings: [.linkedLibrary("icuuc"), .linkedLibrary("icui18n")]),
    .target(name: "COnDemand"),
    .target(name: "CSystem"),
    .target(name: "CPresets"),
    .target(name: "CPreview", exclude: ["page"]),

    library("Support", ["CICU"]),
    library("Platform", ["Support", "CSystem"]),
    library("Syntax", ["Support", "Platform", "CExpat", "CHTML", "CICU", "CMarkdown"]),
    library("Motion", ["Support", "Platform", "Syntax"]),
    library(
      "Raster", ["Support", "Platform", "Motion", "CFreeType", "CKernels"], alwaysOptimized: true),
    library(
      "Typesetting",
      ["Support", "Platform", "Raster", "CFontconfig", "CFreeType", "CHarfBuzz", "CHyphen", "CICU"]),
    library(
      "Values", ["Support", "Platform", "Syntax", "Motion", "Raster", "Typesetting", "CICU"]),
    library(
      "Transcripts", ["Support", "Platform", "Syntax", "Motion", "Typesetting", "Values", "CICU"]),
    library("Workbooks", ["Support", "Syntax", "Typesetting", "Values", "CICU", "CZip"]),
    library("Tables", ["Support", "Platform", "Syntax", "Typesetting", "Values", "Workbooks"]),
    library("Document", ["Support", "Motion", "Raster", "Typesetting", "Values", "Transcripts"]),
    library("Vectors", ["Support", "Platform", "Syntax", "Motion", "Raster"]),
    library("Rendering", ["Support", "Platform", "Motion", "Raster", "Typesetting", "Vectors"]),
    library(
      "Effects",
      ["Support", "Platform", "Motion", "Raster", "Typesetting", "Document", "Rendering"]),
    library(
      "Codecs",
      [
        "Support", "Platform", "Motion", "Raster", "CColor", "CISAL", "CJPEG", "CKernels",
        "COnDemand", "CPNG", "CWebP", "CZlib",
      ], alwaysOptimized: true),
    library("External", ["Support", "Platform", "Motion", "Raster", "Codecs"]),
    library(
      "Export",
      [
        "Support", "Platform", "Motion", "Raster", "Values", "Transcripts", "Vectors", "Codecs",
        "External", "CKernels", "CPNG", "CZip",
      ], alwaysOptimized: true),
    library(
      "Assets",
      [
        "Support", "Platform", "Syntax", "Raster", "Typesetting", "Values", "Document", "Rendering",
        "Codecs", "External", "COnDemand", "CPresets",
      ]),
    library(
      "Templates",
      [
        "Support", "Platform", "Syntax", "Motion", "Raster", "Typesetting", "Values", "Transcripts",
        "Tables", "Document", "Export", "Assets",
      ]),
    library(
      "Composer",
      [
        "Support", "Platform", "Motion", "Raster", "Typesetting", "Values", "Transcripts",
        "Document", "Rendering", "Effects", "Codecs", "External", "Export", "Assets", "CICU",
        "COnDemand",
      ]),
    library(
      "Checks", ["Support", "Motion", "Raster", "Typesetting", "Document", "Rendering", "Composer"]),
    library(
      "Jobs",
      [
        "Support", "Platform", "Syntax", "Motion", "Raster", "Typesetting", "Values", "Transcripts",
        "Tables", "Document", "Rendering", "External", "Export", "Assets", "Templates", "Composer",
        "Checks", "COnDemand", "CPreview",
      ]),
    library(
      "Preview",
      [
        "Support", "Platform", "Syntax", "Raster", "Document", "Rendering", "Export", "Templates",
        "Composer", "Jobs", "CPreview",
      ]),
    library(
      "TextEffects",
      [
        "Support", "Motion", "Raster", "Typesetting", "Values", "Document", "Rendering",
        "Templates", "Composer", "Jobs",
      ]),
    library(
      "TextEffectsUI", ["Support", "Motion", "Raster", "Typesetting", "Rendering", "TextEffects"]),
    library(
      "Commands",
      [
        "Support", "Platform", "Syntax", "Motion", "Raster", "Typesetting", "Tables", "Document",
        "Rendering", "Codecs", "Export", "Assets", "Templates", "Composer", "Jobs", "Preview",
      ]),
    .executableTarget(
      name: "textfx", dependencies: ["Platform", "Commands"], swiftSettings: strict,
      // With the Swift runtime inside it, the binary runs where Swift is not installed.
      linkerSettings: [
        .unsafeFlags(["-static-stdlib", "-use-ld=lld"]), .linkedLibrary("swiftSynchronization"),
      ]),

    tests("TestSupport", ["TextEffects", "Commands"]),
    tests("ShellSupport", ["TestSupport"]),
    // They run in the test's own process, and need neither the release binary nor Python.
    tests("UnitTests", ["TestSupport", "CKernels", "CICU"]),
    tests("CommandTests", ["TestSupport", "ShellSupport"]),
    tests("PlayerTests", ["TestSupport", "ShellSupport"]),
    // What TextEffectsUI adds to a type shows in every file of a module that imports it.
    tests("TextEffectsUITests", ["TextEffectsUI"]),
  ],
  cLanguageStandard: .c2x
)
