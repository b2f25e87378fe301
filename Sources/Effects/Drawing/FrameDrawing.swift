import Raster
import Rendering

/// The steps of drawing one frame. Those of an animator do nothing if it has no such part.
struct FrameDrawing<Painter: PiecePainter> {
  let painter: Painter
  let poses: PosedPieces
  let changes: TextChanges
  var context: GraphicsContext
  /// The positions of the pieces that can show, ascending.
  var visible: [Int]

  func drawAll(_ posers: [Poser]) {
    drawPieces(except: drawReplacements(of: posers))
    drawExtras(of: posers)
  }

  /// A shader of the whole subject takes its copies and decorations in too.
  func drawAll(_ posers: [Poser], through shading: UnitShading<Painter>) {
    let shaded = posers.filter { $0.bound.animator.shader != nil }
    let ofWhole = shaded.filter(\.bound.table.isOneWhole)
    let ofParts = shaded.filter { !$0.bound.table.isOneWhole }
    shading.draw(visible, through: ofWhole[...], in: context) { pieces, context in
      let whole = showing(pieces, in: context)
      let replaced = whole.drawReplacements(of: posers)
      shading.draw(pieces, through: ofParts[...], in: context) { pieces, context in
        showing(pieces, in: context).drawPieces(except: replaced)
      }
      whole.drawExtras(of: posers)
    }
    for poser in posers { shading.drawParticles(of: poser, following: poses, in: context) }
  }

  /// A typing cursor does not fade with the text, so it is drawn after the faded whole.
  func comesLast(_ poser: Poser) -> Bool { poses.wholeOpacity < 1 && poser.bound.drawsTypingCursor }

  private func showing(_ pieces: [Int], in context: GraphicsContext) -> FrameDrawing {
    var part = self
    part.visible = pieces
    part.context = context
    return part
  }

  private func drawExtras(of posers: [Poser]) {
    for poser in posers {
      drawReplacedDigits(of: poser)
      drawCopies(of: poser)
      if !comesLast(poser) { drawDecoration(of: poser) }
    }
  }

  private func drawPieces(except replaced: Set<Int>) {
    // To copy the context costs more than all else for a piece that only moves and fades.
    var shared = context
    for piece in visible where replaced.isEmpty || !replaced.contains(piece) {
      let pose = poses.pose(ofPiece: piece)
      guard pose.opacity > 0, pose.blur == 0, !pose.hasExtras, changes.rolls.isEmpty else {
        draw(piece, pose: pose, as: .original)
        continue
      }
      shared.transform = context.transform
      shared.opacity = context.opacity
      pose.apply(to: &shared)
      painter.draw(piece, pose: pose, as: .original, in: &shared)
    }
  }

  /// Draws the copies that stand in for their units, and returns the pieces of those units.
  func drawReplacements(of posers: [Poser]) -> Set<Int> {
    var replaced: Set<Int> = []
    for poser in posers where poser.bound.animator.copies?.replacesUnit == true {
      guard painter.mayRepeatPieces else { break }
      forEachCopy(of: poser) { piece, pose in
        replaced.insert(piece)
        draw(piece, pose: pose, as: .original)
      }
    }
    return replaced
  }

  func drawReplacedDigits(of poser: Poser) {
    guard poser.bound.playsOnChange else { return }
    var poser = poser
    for unit in poser.bound.table.units {
      let piece = unit.pieces[0]
      guard let previous = changes.slices[piece]?.previous,
        var pose = poser.pose(of: unit, isLeaving: true)
      else { continue }
      pose.add(poses.pose(ofPiece: piece, skippingChanges: true))
      draw(piece, pose: pose, as: .predecessor(previous))
    }
  }

  func drawCopies(of poser: Poser) {
    guard let copies = poser.bound.animator.copies, !copies.replacesUnit else { return }
    let role = PieceRole.copy(in: copies.areInFront ? .front : .behind)
    let hollow = copies.areInFront ? [] : shownPieces(of: poser)
    let faces = HollowFaces(of: hollow, poses: poses, painter: painter, in: context)
    forEachCopy(of: poser) { piece, pose in
      draw(piece, pose: pose, as: role, outside: faces[piece])
    }
  }

  private func shownPieces(of poser: Poser) -> ArraySlice<Int> {
    let window = poser.bound.table.window
    return visible[firstVisible(from: window.lowerBound)...].prefix { $0 < window.upperBound }
  }

  /// From the back to the front.
  private func forEachCopy(of poser: Poser, _ body: (_ piece: Int, Pose) -> Void) {
    guard let copies = poser.bound.animator.copies, !poser.isHeld else { return }
    let table = poser.bound.table
    let shown = shownPieces(of: poser)
    let units = Set(shown.compactMap(table.unit(ofPiece:))).sorted().map { table.units[$0] }
    // Copy 0 is the nearest to the text, so behind it that one is drawn last.
    let numbers = copies.areInFront ? Array(0..<copies.count) : (0..<copies.count).reversed()
    var poser = poser
    for number in numbers {
      poser.evaluator[.copy] = Double(number)
      for unit in units {
        guard let own = poser.pose(of: unit) else { continue }
        for piece in unit.pieces {
          var pose = poses.pose(ofPiece: piece)
          pose.add(own)
          body(piece, pose)
        }
      }
    }
  }

  func drawDecoration(of poser: Poser) {
    guard let decoration = poser.bound.animator.decoration else { return }
    var painter = DecorationPainter(decoration, poser: poser, poses: poses, context: context)
    painter.draw()
  }

  /// Where in `visible` the pieces at or after a position begin.
  private func firstVisible(from position: Int) -> Int {
    var low = 0
    var high = visible.count
    while low < high {
      let middle = (low + high) / 2
      if visible[middle] < position {
        low = middle + 1
      } else {
        high = middle
      }
    }
    return low
  }

  private func draw(_ piece: Int, pose: Pose, as role: PieceRole, outside hole: Artwork? = nil) {
    guard pose.opacity > 0 else { return }
    var context = context
    if let hole { context.clip(outside: hole) }
    pose.apply(to: &context)
    if !changes.rolls.isEmpty { changes.rolls[piece]?.apply(to: &context) }
    painter.draw(piece, pose: pose, as: role, in: &context)
  }
}
