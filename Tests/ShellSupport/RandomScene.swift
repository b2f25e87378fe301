import Motion
import Support
import Testing

@testable import TestSupport

/// A valid scene that combines features at random, with a table and the files that both name.
/// A new feature belongs in one of its lists.
struct RandomScene {
  /// A file that a scene may read.
  struct Input {
    let name: String
    /// Shell commands that make it, and that put other contents in its place.
    let making: String
    let changing: String
  }

  static let width = 160
  static let height = 110
  static let fps = 10
  /// The layers lie anywhere, so they may well hide one another.
  static let waivers =
    "--allow invisible --allow cut --allow collision --allow flash --allow player"

  private static let ffmpeg = "ffmpeg -v error -y -f lavfi -i"
  static let inputs = [
    Input(
      name: "picture.png", making: "cp '\(projectRoot)/Tests/References/inputs/picture.png' .",
      changing: "\(ffmpeg) testsrc=64x48 -frames:v 1 picture.png"),
    Input(
      name: "photo.jpg", making: "\(ffmpeg) mandelbrot=200x150 -frames:v 1 photo.jpg",
      changing: "\(ffmpeg) smptebars=200x150 -frames:v 1 photo.jpg"),
    Input(
      name: "logo.svg",
      making: """
        echo '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30">
          <circle cx="20" cy="15" r="13" fill="gold"/></svg>' > logo.svg
        """, changing: "sed -i s/gold/pink/ logo.svg"),
    Input(
      name: "film.mp4", making: "\(ffmpeg) testsrc=64x48:r=10:d=1 -pix_fmt yuv420p film.mp4",
      changing: "\(ffmpeg) smptebars=64x48:r=10:d=1 -pix_fmt yuv420p film.mp4"),
    Input(
      name: "own.otf", making: "cp \(TestFonts.inter) own.otf",
      changing: "cp \(TestFonts.noto("Serif-Regular")) own.otf"),
    Input(
      name: "hebrew.ttf", making: "cp \(TestFonts.noto("SansHebrew-Regular")) hebrew.ttf",
      changing: "cp \(TestFonts.noto("SerifHebrew-Regular")) hebrew.ttf"),
    Input(
      name: "nudge.json",
      making: "echo \"{version: 1, kind: 'static', animators: [{x: 1}]}\" > nudge.json",
      changing: "sed -i 's/x: 1/x: 9/' nudge.json"),
    Input(
      name: "wash.json",
      making: "echo \"{version: 1, kind: 'paint', color: 'rgb(u, v, 0.5)'}\" > wash.json",
      changing: "sed -i s/0.5/1/ wash.json"),
    Input(name: "words.txt", making: "echo Read > words.txt", changing: "echo Seen > words.txt"),
    Input(
      name: "talk.srt",
      making: #"printf '1\n00:00:00,200 --> 00:00:01,200\nSay it\n' > talk.srt"#,
      changing: "sed -i s/Say/See/ talk.srt"),
  ]

  static let table = """
    id,word,price,art,sale
    a,Go,9.5,picture.png,true
    b,Größe,1200,logo.svg,
    c,مرحبا,3,photo.jpg,true

    """
  /// The first row, for a command that takes no table.
  static let values = "--vars values.json"

  private static let contents = [
    "text: 'Go on', 'font-size': 18, plate: 'navy'",
    "text: 'مرحبا بكم', 'font-size': 16, arc: 80",
    "text: 'Be [bold]{swap=kind}', markup: true, 'font-size': 14",
    "text: '[Yes]{swap=כן}', markup: true, font: ['own.otf', 'hebrew.ttf'], 'font-size': 16",
    "text: '{{word}} 🎉', 'font-size': 16, stroke: 1, shadow: '1 1 3 black'",
    "text: '{{price|currency:EUR}}', 'font-size': 14, strike: 'text', when: 'sale'",
    "text: '{{count}}', count: '0..{{price}}', 'font-size': 20, glow: 3",
    "text: '{{= floor(count / 2) |plain}} {{count|hh:mm:ss}}', count: '{{price}}..0', 'font-size': 12",
    "text: '{{offer|html}}', 'font-size': 16",
    "'text-file': 'words.txt', font: 'own.otf', 'font-size': 18, color: 'linear-gradient(red, gold)'",
    #"text: "[夏]{ruby='なつ'}の[12]{upright}", markup: true, 'writing-mode': 'vertical', 'font-size': 14"#,
    "text: '{{word}} and much more than fits here', overflow: 'ellipsis', 'max-lines': 1, 'font-size': 14",
    "shape: 'ellipse', color: 'tomato', stroke: 2, shadow: '2 2 4 black'",
    "shape: 'path', path: 'M0 9L5 0L10 9Z', color: 'linear-gradient(gold, teal)'",
    "image: 'picture.png', fit: 'cover', radius: 6",
    "image: 'photo.jpg', fit: 'cover', focus: [20, 70]",
    "image: 'photo.jpg', start: 0.5, end: 0.9",
    "image: 'logo.svg'",
    "shape: 'rectangle', color: 'shader(./wash.json)'",
    "shape: 'ellipse', color: 'conic-gradient(red, color-mix(in oklab, red, blue))', blur: 2",
    "text: 'Shaded', 'font-size': 20, shader: ['duotone', 'chromatic']",
    "text: 'Gone', 'font-size': 20, color: 'shader(metal)', exit: 'dust'",
    "shape: 'rectangle', color: '#FFF3', radius: 9, 'backdrop-blur': 4",
    "image: '{{art}}', fit: 'auto', focus: 'auto'",
    "image: 'logo.svg', crop: 'ink', color: 'red'",
    "video: 'film.mp4', loop: true",
    "use: 'button', vars: {label: '{{word}}', size: 12}",
    "use: 'rating', vars: {value: '{{= min(price, 4.5)}}', size: 8}",
    "use: 'line-chart', vars: {values: [1, '{{price}}', 4], thickness: 2}",
    "qr: '{{id}}'",
    """
    layout: 'row', spacing: 4, layers: [{image: 'logo.svg', height: 20},
      {text: '{{word}}', 'font-size': 14}, {text: 'and more', 'font-size': 14, optional: true}]
    """,
  ]
  private static let motions = [
    "", "", "effect: 'pop',", "effect: 'wipe', exit: 'fade',", "effect: 'nudge.json',",
    "rotation: 20,", "opacity: 0.6,", "effect: 'flip',",
    "animate: {x: [-20, 20], rotation: [0, 90]},", "animate: {opacity: [1, 0.2], blur: [0, 3]},",
  ]
  private static let blends = ["normal", "normal", "multiply", "screen", "difference"]
  private static let transitions = [
    "fade", "push", "wipe", "zoom", "iris", "blur", "morph", "melt",
  ]
  private static let backgrounds = ["#345", "linear-gradient(#124, #A53)", "photo.jpg"]
  private static let overlays = ["", "{captions: 'talk.srt', 'font-size': 14}"]

  private var random: SeededGenerator
  private(set) var text = ""

  init(seed: UInt64) {
    random = SeededGenerator(seed: seed, frame: 0)
    text = """
      {version: 2, size: '\(Self.width)x\(Self.height)', fps: \(Self.fps),
       vars: {id: 'a', offer: '$9<sup>99</sup> <s>$20</s>'},
       background: '\(pick(Self.backgrounds))', layers: [\(pick(Self.overlays))],
       cards: [{duration: 1.5, layers: \(layers(prefix: "l", depth: 0))},
        {duration: 1.5, transition: '\(pick(Self.transitions))',
         background: '\(pick(Self.backgrounds))', layers: \(layers(prefix: "l", depth: 0))}]}
      """
  }

  /// Those that the scene or its table names.
  var inputs: [Input] {
    Self.inputs.filter { text.contains($0.name) || Self.table.contains($0.name) }
  }

  /// Whether it has something that vector formats refuse.
  var needsPixels: Bool {
    ["video:", "metal", "backdrop-blur", "melt"].contains(where: text.contains)
  }

  /// Whether a picture may lie off the pixel grid.
  var movesPictures: Bool {
    text.contains("image:")
      && ["rotation", "'pop'", "'flip'", "'zoom'", "'morph'"].contains(where: text.contains)
  }

  /// A folder that has scene.json, rows.csv, values.json and the inputs.
  func makeWorkspace() throws -> Workspace {
    let workspace = try Workspace()
    try workspace.write("scene.json", text)
    try workspace.write("rows.csv", Self.table)
    try workspace.write(
      "values.json", "{word: 'Go', id: 'a', price: 9.5, art: 'picture.png', sale: true}")
    try workspace.text(inputs.map(\.making).joined(separator: "\n"))
    return workspace
  }

  private mutating func pick(_ choices: [String]) -> String {
    choices[Int.random(in: choices.indices, using: &random)]
  }

  /// Ids follow from positions, so that a morph finds partners of any kind.
  private mutating func layers(prefix: String, depth: Int) -> String {
    let isMasked = Int.random(in: 0..<3, using: &random) == 0
    let list = (0..<3).map { index in
      let id = "\(prefix)\(index)"
      let isGroup = depth < 2 && Int.random(in: 0..<3, using: &random) == 0
      let dress = pick(["", "background: '#0F08', radius: 8, clip: true,"])
      let content =
        isGroup ? "\(dress) layers: \(layers(prefix: id, depth: depth + 1))" : pick(Self.contents)
      let corner = (0..<2).map { _ in Int.random(in: 0...40, using: &random) }
      let mask = isMasked && index == 0 ? "mask: '\(prefix)1'," : ""
      return """
        {id: '\(id)', box: [\(corner[0]), \(corner[1]), 110, 60], \(mask) \(pick(Self.motions))
         blend: '\(pick(Self.blends))', \(content)}
        """
    }
    return "[\(list.joined(separator: ",\n"))]"
  }
}
