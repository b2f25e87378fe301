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

func system(_ name: String, pkgConfig: String, apt: String) -> Target {
  .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt])])
}

let base = ["Support", "Platform", "Raster", "Motion"]
let engine = base + ["Typesetting", "Vectors", "Rendering", "Effects", "Media"]
let authoring = ["Values", "Document", "Formats", "Composer"]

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
    system("CExpat", pkgConfig: "expat", apt: "libexpat1-dev"),
    // Pixel loops are hundreds of times slower unoptimized, so debug builds optimize them too.
    .target(
      name: "CKernels", cSettings: [.unsafeFlags(["-O3", "-ffp-contract=off", "-fno-math-errno"])]),
    // libjpeg reports errors by a jump, which must not cross Swift code.
    .target(name: "CJPEG", linkerSettings: [.linkedLibrary("jpeg")]),
    .target(name: "CICU", linkerSettings: [.linkedLibrary("icuuc"), .linkedLibrary("icui18n")]),
    .target(name: "CSystem"),
    .target(name: "CPresets"),
    .target(name: "CPreview", exclude: ["page"]),

    library("Support", ["CICU"]),
    library("Platform", ["Support", "CSystem"]),
    library("Motion", ["Support", "Platform"]),
    library("Raster", ["Support", "Platform", "CFreeType", "CKernels"], alwaysOptimized: true),
    library(
      "Typesetting",
      ["Support", "Platform", "Raster", "CFreeType", "CHarfBuzz", "CICU", "CFontconfig", "CHyphen"]),
    library("Vectors", base),
    library("Rendering", base + ["Typesetting", "Vectors"]),
    library("Effects", base + ["Typesetting", "Rendering"]),
    library(
      "Media",
      base + ["Vectors", "CKernels", "CPNG", "CJPEG", "CWebP", "CColor", "CISAL", "CZlib", "CZip"],
      alwaysOptimized: true),
    library("Values", base + ["Typesetting", "Media", "CICU"]),
    library("Document", engine + ["Values", "CICU"]),
    library(
      "Formats", engine + ["Values", "Document", "CPresets", "CICU", "CMarkdown", "CZip", "CExpat"]),
    library("Composer", engine + ["Values", "Document", "CICU"]),
    library("Jobs", engine + authoring),
    library("TextEffects", engine + authoring + ["Jobs"]),
    library(
      "TextEffectsUI", ["Support", "Raster", "Motion", "Typesetting", "Rendering", "TextEffects"]),
    library("Preview", engine + authoring + ["Jobs", "CPreview"]),
    library("Commands", engine + authoring + ["Jobs", "Preview"]),
    .executableTarget(
      name: "textfx", dependencies: ["Platform", "Commands"], swiftSettings: strict,
      // With the Swift runtime inside it, the binary runs where Swift is not installed.
      linkerSettings: [
        .unsafeFlags(["-static-stdlib", "-use-ld=lld"]), .linkedLibrary("swiftSynchronization"),
      ]),

    .testTarget(
      name: "TextFXTests",
      dependencies: (engine + authoring + ["Jobs", "TextEffects", "Commands", "CKernels", "CICU"])
        .map { .target(name: $0) },
      swiftSettings: strict),
    // What TextEffectsUI adds to a type shows in every file of a module that imports it.
    .testTarget(name: "TextEffectsUITests", dependencies: ["TextEffectsUI"], swiftSettings: strict),
  ],
  cLanguageStandard: .c2x
)
