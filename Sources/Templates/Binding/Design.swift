import Document
import Raster
import Support
import Values

/// A scene under a row's rules, in one size, with all of its keys bound but the words and pictures of
/// its layers. Rows that differ only in those share one.
final class Design: Sendable {
  /// Each layer has the scope that it is to be filled in.
  let scene: WrittenScene
  let scope: Scope
  private let usage: Usage?
  /// The texts whose first letters have decided a direction.
  private let directions: [RuleApplier.TextDirection]

  /// `size` comes filled.
  static func of(_ choice: SceneChoice, in template: Template, size: Setting?) throws -> Design {
    let binder = choice.binder
    let shared = digest(of: choice, size: size).flatMap { digest in
      template.designs.value(for: digest) {
        // A fault must be found again, for each row that has it.
        let findings = Findings()
        let design = try? Design(choice, in: template, size: size, findings: findings)
        return findings.all.isEmpty ? design : nil
      }
    }
    let design =
      if let shared, shared.directions.allSatisfy({ $0.holds(for: binder) }) {
        shared
      } else {
        try Design(choice, in: template, size: size, findings: binder.findings)
      }
    if let usage = design.usage { binder.usage?.noteUses(in: usage) }
    return design
  }

  /// Covers all that a design depends on. Nil if that is not quickly told.
  private static func digest(of choice: SceneChoice, size: Setting?) -> Digest? {
    let scope = choice.binder.scope
    guard scope.row.isOneOfMany, let survey = choice.scene.survey,
      choice.flags.all[.run.vars]?.isConstant != false,
      var digest = scope.digest(of: survey.steering.read + choice.flags.steering.read),
      let truths = scope.digest(ofTruthOf: survey.steering.tested)
    else { return nil }
    digest.add(truths)
    digest.add(scope.brand.digest)
    digest.add(survey.number)
    digest.add(Digest(of: size?.text ?? ""))
    return digest
  }

  private init(_ choice: SceneChoice, in template: Template, size: Setting?, findings: Findings)
    throws
  {
    let flags = choice.flags
    var binder = Binder(
      scope: choice.binder.scope, presets: template.presets, downloads: template.media.downloads,
      findings: findings)
    if choice.binder.usage != nil { binder.usage = Usage() }
    var scene = choice.scene
    if choice.name == nil, let style = choice.channel?.style {
      scene.styles[WrittenScene.defaultStyle] = Self.style(
        style, under: flags.forLayers, binder: binder)
    }
    if choice.name == nil, binder.scope.brand.isGiven {
      let ownsGround =
        template.captions == nil && ![.clip.over, .clip.background].contains(where: flags.all.has)
      scene.adopt(binder.scope.brand, withGround: ownsGround)
    }
    var clipFlags = flags.forClip
    binder.noteUse(of: [clipFlags, scene.clip].flatMap { $0[.clip.size]?.names ?? [] })
    if let size { clipFlags.set(.clip.size, to: size.text, at: size.place) }

    var clip = Self.clip(of: scene, under: clipFlags, channel: choice.channel)
    let numberLocale = try binder.bind(clip.filter { $0 == .clip.numberLocale })
    if let locale = try numberLocale.value(of: Option.clip.numberLocale) {
      binder.scope = binder.scope.changed { contents in
        contents.reader.locale = locale
        contents.reader.isLocaleOfTable = clip[.clip.numberLocale]?.isConstant == true
      }
    }
    if scene.survey?.builtIns.contains(.sound) == true {
      let sources = try binder.bind(clip.filter { $0 == .clip.audio || $0 == .clip.over })
      binder.scope = binder.scope.changed {
        $0.hasSound = sources.all.contains { !$0.terms.isEmpty }
      }
    }
    var directions: [RuleApplier.TextDirection] = []
    if let survey = scene.survey,
      survey.hasRules || !survey.builtIns.isDisjoint(with: [.width, .height, .aspect, .rtl, .lang])
    {
      let asksForSize = !survey.builtIns.isDisjoint(with: [.width, .height, .aspect])
      let canvas = asksForSize ? try Self.canvas(of: clip, binder: binder, template: template) : nil
      var rules = RuleApplier(
        survey, flags: flags.forLayers, canvas: canvas,
        binder: try binder.inLanguage(of: scene.standard.overridden(by: flags.forLayers)))
      scene = try rules.apply(to: scene)
      directions = rules.directions
      binder = try rules.binder.inLanguage(of: Declarations())
      clip = Self.clip(of: scene, under: clipFlags, channel: choice.channel)
    }
    var cascade = Cascade(
      scene, flags: flags.forLayers, isForCaptions: template.captions != nil, binder: binder)
    scene = try cascade.bound()
    scene.clip = try binder.bind(clip)
    if flags.forLayers.has(.layer.param), scene.allKeys.contains(where: \.namesShader) {
      let given = try binder.bind(flags.forLayers.filter { $0 == .layer.param }).terms(.layer.param)
      scene.clip.set(Declaration(.clip.param, scene.clip.terms(.clip.param) + given))
    }
    self.scene = scene
    self.directions = directions
    scope = binder.scope
    usage = binder.usage
  }

  /// A video to draw over decides the size, the rate, the length and the background, whatever a
  /// scene says. Flags that disagree with it are refused later.
  private static func clip(of scene: WrittenScene, under flags: Declarations, channel: Channel?)
    -> Declarations
  {
    var own = channel?.applied(to: scene.clip) ?? scene.clip
    if flags.has(.clip.over) {
      own = own.without(.clip.size, .clip.fps, .clip.duration, .clip.background)
    }
    var clip = own.overridden(by: flags)
    if flags.has(.clip.allow) {
      clip.set(Declaration(.clip.allow, own.terms(.clip.allow) + flags.terms(.clip.allow)))
    }
    return clip
  }

  /// A channel's style, whose stroke turns white round letters that would drown in it.
  private static func style(_ own: Declarations, under flags: Declarations, binder: Binder)
    -> Declarations
  {
    let looks = own.overridden(by: flags).filter { $0.group == .look }
    guard (try? Cascade.standsOut(binder.bind(looks))) == false else { return own }
    var style = own
    style.set(.layer.strokeColor, to: "white")
    return style
  }

  /// Nil if it follows from the ink.
  private static func canvas(of clip: Declarations, binder: Binder, template: Template) throws
    -> PixelRect?
  {
    let keys = try binder.bind(clip.filter { $0 == .clip.size || $0 == .clip.over })
    if let video = keys.term(.clip.over) {
      let ffmpeg = template.flags[.run.ffmpeg]
      return try video.setting.use {
        try template.media.footage(at: $0, ffmpeg: ffmpeg).canvas
      }
    }
    switch try keys.value(of: Option.clip.size) ?? .fixed(CanvasSize.standard) {
    case .fixed(let size): return size
    case .automatic: return nil
    }
  }
}

/// The variables that a design depends on.
struct Steering: Sendable {
  /// Those whose values count.
  private(set) var read: [Name] = []
  /// Those of which rules only ask whether they are true.
  private(set) var tested: [Name] = []

  init(_ allKeys: [Declarations]) {
    for declaration in allKeys.flatMap(\.all) where !declaration.option.isContent {
      for term in declaration.terms {
        guard case .rule(let rule) = term.form else {
          read += term.names
          continue
        }
        read += rule.root.namesReadForValues
        tested += rule.names
      }
    }
    read = read.uniqued()
    tested = tested.uniqued().filter { !read.contains($0) }
  }
}

extension Option {
  /// Whether it gives a layer its words or its picture, which are filled in for each row.
  var isContent: Bool { holdsText || [.layer.image, .layer.video, .layer.qr].contains(self) }
}
