import Commands
import Composer
import Formats
import Glibc
import Jobs
import Platform
import Raster
import Rendering
import Support
import Testing
import Typesetting

/// Fonts from Debian's packages. Tests use these alone, whatever else is installed.
enum TestFonts {
  static let inter = "/usr/share/fonts/opentype/inter/Inter-Regular.otf"
  static let variableInter = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"
  static let cjk = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
  static let emoji = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
  static let scripts = [
    "Arabic", "Hebrew", "Devanagari", "Bengali", "Tamil", "Telugu", "Thai", "Khmer", "Myanmar",
    "Armenian", "Ethiopic",
  ]

  static func noto(_ name: String) -> String { "/usr/share/fonts/truetype/noto/Noto\(name).ttf" }

  static let folder: String = {
    let folder = "\(projectRoot)/.build/test-fonts"
    let notos =
      scripts.map { "Sans\($0)-Regular" } + [
        "SansArabic-Bold", "Serif-Regular", "Serif-Italic", "SansSymbols2-Regular",
      ]
    let inters = ["Bold", "Italic", "BoldItalic", "Black"].map {
      inter.replacing("Regular", with: $0)
    }
    _ = try? Files.makeFolder(folder)
    for path in [inter, variableInter, cjk, emoji] + inters + notos.map(noto) {
      symlink(path, "\(folder)/\(path.fileName)")
    }
    return folder
  }()

  static let library = Result {
    try FontLibrary(folders: [FontLibrary.Folder(path: folder)], usesSystemFonts: false)
  }
}

/// A clip resolved in this process from `render`'s arguments. It is white on a clear canvas unless they say otherwise.
struct Rendered {
  let composed: ComposedScene
  let warnings: [String]
  // swift-format-ignore: NeverForceUnwrap
  var layout: TextLayout { composed.firstText!.layout }
  var origin: Point { composed.firstText?.origin ?? .zero }

  /// `flags` is split at spaces, and `more` is taken as it is.
  init(_ text: String, _ flags: String = "", _ more: String...) throws {
    try self.init(
      arguments: ["--text", text, "--background", "transparent", "--size", "400x160"]
        + flags.split(separator: " ").map(String.init) + more)
  }

  /// A scene of these keys besides its version.
  init(scene keys: String, version: Int = 1, _ flags: String = "") throws {
    let workspace = try Workspace()
    defer { withExtendedLifetime(workspace) {} }
    let path = try workspace.write(
      "s.json", "{version: \(version), size: '400x200', background: 'transparent',\n\(keys)}")
    try self.init(arguments: ["--scene", path] + flags.split(separator: " ").map(String.init))
  }

  init(arguments own: [String]) throws {
    let arguments = ["render", "--font-dir", TestFonts.folder, "--no-system-fonts"] + own
    guard case .run(_, let invocation) = try Invocation.parse(arguments) else {
      throw Problem("not a render")
    }
    let warnings = Warnings()
    let store = Store()
    let filled = try FilledScene(
      flags: invocation.flags, presets: store.presets, warnings: warnings)
    let composition = try filled.composition(presets: store.presets, warnings: warnings)
    composed = try Composer.compose(composition, in: store.environment(warnings: warnings))
    self.warnings = warnings.all.map(\.inFlagTerms.summary)
  }

  var scene: Scene { composed.scene }
  var data: LayoutData { layout.data }
  var lines: [String] { data.lines.map(\.text) }
  /// In reading order.
  var slices: [LayoutData.Slice] { data.readingOrder.map { data.slices[$0] } }

  func font(ofSlice index: Int) -> Font { data.runs[slices[index].run].font }

  /// A slice's typographic bounds on the canvas.
  func box(ofSlice index: Int) -> Rect {
    data.bounds(ofSlice: data.readingOrder[index]).rect.offsetBy(dx: origin.x, dy: origin.y)
  }

  /// The canvas's whole height over a slice.
  func column(ofSlice index: Int, margin: Double = 0) -> Rect {
    box(ofSlice: index).insetBy(dx: -margin, dy: -1e4)
  }

  /// Painted afresh, with no cache and no damage tracking.
  func frame(_ number: Int) throws -> Image { try Self.paint(scene, frame: number) }
  func image(at time: Double? = nil) throws -> Image {
    try Self.paint(scene.still(at: time), frame: 0)
  }
  func lastFrame() throws -> Image { try frame(scene.frameCount - 1) }

  private static func paint(_ scene: Scene, frame: Int) throws -> Image {
    let painter = scene.makePainter()
    _ = try painter.paint(frame: frame)
    return Image(painter.bitmap)
  }
}

/// Makes an effect of one animator, and lends out its path.
func withEffect<Result>(_ kind: String, _ animator: String, _ body: (String) throws -> Result)
  throws -> Result
{
  let workspace = try Workspace()
  let path = try workspace.write(
    "own.json", "{version: 1, kind: '\(kind)', duration: '1s',\n animators: [\(animator)]}")
  return try withExtendedLifetime(workspace) { try body(path) }
}

func expect(
  _ value: Double, near expected: Double, within tolerance: Double, _ note: Comment? = nil,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  #expect(
    abs(value - expected) <= tolerance, "\(value) is not \(expected) ± \(tolerance). \(note ?? "")",
    sourceLocation: sourceLocation)
}

/// A CSS timing curve, found by plain bisection.
func bezier(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double, at x: Double) -> Double {
  func point(_ a: Double, _ b: Double, _ t: Double) -> Double {
    3 * a * t * (1 - t) * (1 - t) + 3 * b * t * t * (1 - t) + t * t * t
  }
  var (low, high) = (0.0, 1.0)
  for _ in 0..<40 {
    if point(x1, x2, (low + high) / 2) < x {
      low = (low + high) / 2
    } else {
      high = (low + high) / 2
    }
  }
  return point(y1, y2, low)
}

/// A spring's position, found by integrating its equation of motion in small steps.
func integratedSpring(duration: Double, bounce: Double, at time: Double) -> Double {
  let (omega, zeta, step) = (2 * .pi / duration, 1 - bounce, 1e-5)
  var (position, speed) = (0.0, 0.0)
  for _ in 0..<max(Int(time / step), 0) {
    speed += (omega * omega * (1 - position) - 2 * zeta * omega * speed) * step
    position += speed * step
  }
  return position
}
