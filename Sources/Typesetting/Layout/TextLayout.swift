import Raster

/// Where a line, run or slice stands, by the font's measures and not by its ink.
public struct TypographicBounds: Hashable, Sendable {
  /// The left end of the baseline.
  @_disfavoredOverload
  public let origin: Point
  /// The sum of the advances.
  public let width: Double
  /// The height above the baseline.
  public let ascent: Double
  /// The depth below the baseline.
  public let descent: Double

  /// The box from the ascent down to the descent.
  @_disfavoredOverload
  public var rect: Rect {
    Rect(x: origin.x, y: origin.y - ascent, width: width, height: ascent + descent)
  }

  /// `TextEffectsUI` hides those two behind its own.
  package var plainOrigin: Point { origin }
  package var plainRect: Rect { rect }
}

/// Shaped and wrapped text: lines from top to bottom. The origin is the block's top left.
public final class TextLayout: RandomAccessCollection, Sendable {
  package let data: LayoutData

  init(_ data: LayoutData) { self.data = data }

  /// Always 0.
  public var startIndex: Int { 0 }
  /// The number of lines.
  public var endIndex: Int { data.lines.count }

  /// A line, counted from the top.
  public subscript(position: Int) -> Line { Line(layout: self, position: position) }

  /// The block that holds all lines.
  public var bounds: Rect { data.bounds }
  /// The font size in pixels.
  public var fontSize: Double { data.fontSize }
  /// The runs of all lines.
  public var runs: [Run] { flatMap { $0 } }
  /// All slices in reading order, so that each one stands at its `index`.
  public var slices: [RunSlice] {
    data.readingOrder.map { RunSlice(layout: self, position: $0) }
  }

  /// A line: runs from left to right.
  public struct Line: RandomAccessCollection, Sendable {
    package let layout: TextLayout
    package let position: Int
    /// The positions of each run's slices.
    private let runs: [Range<Int>]

    fileprivate init(layout: TextLayout, position: Int) {
      self.layout = layout
      self.position = position
      runs = layout.data.runsAcrossSpaces(inLine: position)
    }

    private var line: LayoutData.Line { layout.data.lines[position] }

    /// Always 0.
    public var startIndex: Int { 0 }
    /// The number of runs.
    public var endIndex: Int { runs.count }

    /// A run, counted from the left.
    public subscript(offset: Int) -> Run { Run(layout: layout, slices: runs[offset]) }

    /// The line's position and size.
    public var typographicBounds: TypographicBounds {
      let origin = Point(x: line.x, y: line.baseline)
      return TypographicBounds(
        origin: origin, width: line.width, ascent: line.ascent, descent: line.descent)
    }
  }

  /// Text of one font, style, direction and set of attributes: slices from left to right.
  public struct Run: RandomAccessCollection, Sendable {
    package let layout: TextLayout
    fileprivate let slices: Range<Int>

    private var run: LayoutData.Run {
      let firstSlice = layout.data.slices[slices.lowerBound]
      return layout.data.runs[firstSlice.run]
    }

    /// Always 0.
    public var startIndex: Int { 0 }
    /// The number of slices.
    public var endIndex: Int { slices.count }

    /// A slice, counted from the left.
    public subscript(offset: Int) -> RunSlice {
      RunSlice(layout: layout, position: slices.lowerBound + offset)
    }

    /// The run's attribute of a type, if it has one.
    public subscript<Attribute: TextAttribute>(type: Attribute.Type) -> Attribute? {
      layout.data.styles[run.style].attributes[type]
    }

    /// Whether the run is read from right to left.
    public var isRightToLeft: Bool { run.direction == .rtl }

    /// The run's position and size.
    public var typographicBounds: TypographicBounds { bounds(of: indices) }

    /// No slices have no width.
    package func bounds(of offsets: Range<Int>) -> TypographicBounds {
      let first = self[Swift.min(offsets.lowerBound, count - 1)].typographicBounds
      let end = offsets.last.map { self[$0].typographicBounds.rect.maxX }
      let width = end.map { $0 - first.origin.x } ?? 0
      return TypographicBounds(
        origin: first.origin, width: width, ascent: run.ascent, descent: run.descent)
    }
  }

  /// The smallest piece that may move alone: a letter with its marks, a ligature, an emoji or a
  /// space.
  public struct RunSlice: Sendable {
    package let layout: TextLayout
    package let position: Int

    private var slice: LayoutData.Slice { layout.data.slices[position] }

    /// The characters that the slice shows.
    public var text: String { slice.text }
    /// The slice's position in reading order over the whole text, spaces included.
    public var index: Int { slice.index }
    /// The number of its word, from 0.
    public var word: Int { slice.word }
    /// The number of its line, from 0.
    public var line: Int { layout.data.runs[slice.run].line }
    /// Whether it is written in one stroke with the next slice in reading order, as in Arabic or
    /// Devanagari.
    public var isJoinedToNext: Bool { slice.isJoinedToNext }
    /// The slice's position and size.
    public var typographicBounds: TypographicBounds { layout.data.bounds(ofSlice: position) }

    /// The attribute of a type that the slice's run has, if any.
    public subscript<Attribute: TextAttribute>(type: Attribute.Type) -> Attribute? {
      Run(layout: layout, slices: position..<position + 1)[type]
    }
  }
}
