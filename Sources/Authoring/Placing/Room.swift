import Raster
import Support
import Typesetting

/// Where a layer may lie, from its box or from the layers that it is placed on.
struct Room: Sendable {
  /// What other layers are placed by.
  struct Anchor {
    /// What is seen at rest.
    var bounds: Rect
    var room: Room
    /// 0 at the left and 1 at the right.
    var across: Double
  }

  static let relations: [Option] = [.below, .above, .leftOf, .rightOf, .around]

  var rect: Rect
  /// Without a canvas, the layer may be larger than `rect` in these directions.
  var isOpen = (across: false, down: false)
  /// Where the layer sits unless it says otherwise.
  var alignment = (across: Alignment.center, down: VerticalAlignment.middle)
  /// It is the canvas less its padding, which a --max-width may reach into.
  var isDefault = false
  let isAttached: Bool

  var width: Double { isOpen.across ? .infinity : rect.width }
  var height: Double { isOpen.down ? .infinity : rect.height }

  /// `spare` is the height that is left for a layer in a stack, which moves afterwards.
  init(
    _ settings: Settings, on canvas: Canvas, relation: (kind: Option, anchor: Anchor)?,
    spare: Double?, bleeds: Bool
  )
    throws
  {
    let box = try Self.box(settings.all(.box), on: canvas, bleeds: bleeds)
    rect = box ?? canvas.inner ?? Rect(x: 0, y: 0, width: 0, height: 0)
    (isDefault, isAttached) = (box == nil && relation == nil, relation != nil)
    if box == nil, canvas.size == nil { isOpen = (true, true) }
    func length(_ option: Option) throws -> Double? {
      try settings.value(option) { try Parse.pixels($0, percentOf: canvas.size?.shorterSide) }
    }
    let (width, height) = (try length(.width), try length(.height))
    if let relation {
      let gap = try Self.gap(settings, on: canvas)
      attach(
        relation.kind, to: relation.anchor, gap: gap, hasBox: box != nil, limit: canvas.inner,
        spare: spare)
      // A bar beside text may stand in the padding.
      if let width, relation.kind == .leftOf || relation.kind == .rightOf {
        rect = rect.placing(
          width: width, height: rect.height, at: Point(x: alignment.across.fraction(in: .ltr), y: 0)
        )
      }
      guard min(self.width, height ?? self.height) > 0 else {
        throw Problem(
          "there is no room left \(relation.kind.name.replacing("-", with: " ")) that layer",
          fix: "Give that one a smaller box, or this one a box of its own.",
          at: settings[relation.kind]?.place)
      }
    }
    alignment = (
      try settings.choice(.align) ?? alignment.across,
      try settings.choice(.valign) ?? alignment.down
    )
    guard width != nil || height != nil else { return }
    rect = rect.placing(
      width: width ?? rect.width, height: height ?? rect.height,
      at: Point(x: alignment.across.fraction(in: .ltr), y: alignment.down.fraction))
    (isOpen, isDefault) = ((isOpen.across && width == nil, isOpen.down && height == nil), false)
  }

  /// With `bleeds`, a side that lies on the safe area's edge goes on to the canvas's.
  private static func box(_ values: [Setting], on canvas: Canvas, bleeds: Bool) throws -> Rect? {
    guard values.count == 4 else { return nil }
    if values.suffix(2).allSatisfy({ Double(decimal: $0.text).map { $0 > 0 && $0 < 1 } == true }) {
      throw Problem(
        "bare numbers are pixels, so the box is smaller than one",
        fix: #"Write percentages, such as "80%"."#,
        at: values[2].place)
    }
    let numbers = try values.enumerated().map { index, setting in
      try setting.read { text in
        let pixels = try Parse.pixels(
          text, percentOf: index % 2 == 0 ? canvas.safe?.width : canvas.safe?.height,
          mayBeNegative: index < 2)
        guard index < 2 || pixels > 0 else {
          throw Problem("the box is empty", fix: "Give it a width and a height above 0.")
        }
        return pixels
          + (index < 2 && text.contains("%")
            ? (index == 0 ? canvas.safe?.minX : canvas.safe?.minY) ?? 0 : 0)
      }
    }
    var box = Rect(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
    guard bleeds, let safe = canvas.safe, let whole = canvas.size?.rect else { return box }
    for side in [\Rect.minX, \.minY, \.maxX, \.maxY]
    where abs(box[keyPath: side] - safe[keyPath: side]) < 0.01 {
      box[keyPath: side] = whole[keyPath: side]
    }
    return box
  }

  private static func gap(_ settings: Settings, on canvas: Canvas) throws -> Point {
    let lengths = try settings.value(.gap) { text in
      let lengths = try Parse.fields(text, at: \.isWhitespace).map {
        try Parse.pixels($0, percentOf: canvas.size?.shorterSide, mayBeNegative: true)
      }
      guard (1...2).contains(lengths.count) else {
        throw Parse.wrong(text, is: "a gap", "Give one length, or two: '2% 4%'.")
      }
      return lengths
    }
    let standard = 0.02 * (canvas.size ?? Defaults.canvas).shorterSide
    return Point(x: lengths?.last ?? standard, y: lengths?.first ?? standard)
  }

  /// With a box, the relation only moves it. Without one, the room reaches to `limit`.
  private mutating func attach(
    _ kind: Option, to anchor: Anchor, gap: Point, hasBox: Bool, limit: Rect?, spare: Double?
  ) {
    let taken = anchor.bounds.insetBy(dx: -gap.x, dy: -gap.y)
    if kind == .around {
      (rect, isOpen) = (taken, (false, false))
    } else if kind == .below || kind == .above {
      let free =
        spare.map { $0 - gap.y } ?? limit.map {
          kind == .below ? $0.maxY - taken.maxY : taken.minY - $0.minY
        } ?? 0
      let height = hasBox ? rect.height : free
      (rect.minY, rect.maxY) =
        kind == .below ? (taken.maxY, taken.maxY + height) : (taken.minY - height, taken.minY)
      alignment = (
        anchor.across == 0 ? .left : anchor.across == 1 ? .right : .center,
        kind == .below ? .top : .bottom
      )
      guard !hasBox else { return }
      isOpen.across = anchor.room.isOpen.across
      (rect.minX, rect.maxX) = (anchor.room.rect.minX, anchor.room.rect.maxX)
    } else {
      let width =
        hasBox
        ? rect.width
        : limit.map { kind == .rightOf ? $0.maxX - taken.maxX : taken.minX - $0.minX } ?? 0
      (rect.minX, rect.maxX) =
        kind == .rightOf ? (taken.maxX, taken.maxX + width) : (taken.minX - width, taken.minX)
      alignment.across = kind == .rightOf ? .left : .right
      guard !hasBox else { return }
      isOpen.down = false
      (rect.minY, rect.maxY) = (anchor.bounds.minY, anchor.bounds.maxY)
    }
  }
}

enum VerticalAlignment: String, CaseIterable {
  case top, middle, bottom

  var fraction: Double { self == .top ? 0 : self == .middle ? 0.5 : 1 }
}
