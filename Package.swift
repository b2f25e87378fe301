// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [
  .treatAllWarnings(as: .error),
  // The work for each glyph crosses four modules. The debug build, which the tests link, keeps the exclusivity checks.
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

let package = Package(
  name: "textfx",
  products: [
    .executable(name: "textfx", targets: ["textfx"]),
    .library(name: "TextEffects", targets: ["TextEffects"]),
  ],
  targets: [
    system("CFreeType", pkgConfig: "freetype2", apt: "libfreetype6-dev"),
    system("CHarfBuzz", pkgConfig: "harfbuzz", apt: "libharfbuzz-dev"),
    system("CICU", pkgConfig: "icu-i18n", apt: "libicu-dev"),
    system("CFontconfig", pkgConfig: "fontconfig", apt: "libfontconfig-dev"),
    system("CPNG", pkgConfig: "libpng", apt: "libpng-dev"),
    system("CISAL", pkgConfig: "libisal", apt: "libisal-dev"),
    system("CZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),
    // Pixel loops are hundreds of times slower unoptimized, so they are optimized in debug builds too.
    .target(
      name: "CKernels", cSettings: [.unsafeFlags(["-O3", "-ffp-contract=off", "-fno-math-errno"])]),
    .target(name: "CSystem"),
    .target(name: "CPresets"),

    library("Support", ["CICU"]),
    library("Platform", ["Support", "CSystem"]),
    library("Motion", ["Support", "Platform"]),
    library("Raster", ["Support", "Platform", "CFreeType", "CKernels"], alwaysOptimized: true),
    library(
      "Typesetting",
      ["Support", "Platform", "Raster", "CFreeType", "CHarfBuzz", "CICU", "CFontconfig"]),
    library("Rendering", ["Support", "Platform", "Raster", "Motion", "Typesetting"]),
    library("Effects", ["Support", "Platform", "Raster", "Motion", "Typesetting", "Rendering"]),
    library(
      "Media", ["Support", "Platform", "Raster", "Motion", "CKernels", "CPNG", "CISAL", "CZlib"],
      alwaysOptimized: true),
    library(
      "Authoring",
      [
        "Support", "Platform", "Raster", "Motion", "Typesetting", "Rendering", "Media", "CPresets",
        "CICU", "Effects",
      ]),
    library(
      "TextEffects",
      ["Support", "Platform", "Raster", "Motion", "Typesetting", "Rendering", "Media", "Authoring"]),
    library(
      "Batch",
      ["Support", "Platform", "Raster", "Motion", "Typesetting", "Rendering", "Media", "Authoring"]),
    library(
      "Commands",
      [
        "Support", "Platform", "Raster", "Motion", "Typesetting", "Rendering", "Media", "Authoring",
        "Batch", "Effects",
      ]),
    .executableTarget(
      name: "textfx", dependencies: ["Platform", "Commands"], swiftSettings: strict,
      // With the Swift runtime inside it, the binary runs where Swift is not installed.
      linkerSettings: [
        .unsafeFlags(["-static-stdlib", "-use-ld=lld"]), .linkedLibrary("swiftSynchronization"),
      ]),

    .testTarget(
      name: "TextFXTests",
      dependencies: [
        "Support", "Platform", "Raster", "Motion", "Typesetting", "Rendering", "Media", "Authoring",
        "Effects", "TextEffects", "Batch",
        "Commands",
        "CKernels", "CICU",
      ], swiftSettings: strict),
  ],
  cLanguageStandard: .c2x
)
