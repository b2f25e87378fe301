import Raster

/// One output while it is being written.
protocol FrameSink: AnyObject, Sendable {
  /// Whether frames must arrive in order.
  var isOrdered: Bool { get }

  /// The state that one worker keeps for this output.
  func makeEncoder() -> any FrameEncoder
  /// Completes the output under its temporary name.
  func finish() throws -> OutputReport
  /// Gives the output its name.
  func commit() throws
  /// Leaves nothing behind.
  func abort()
}

protocol FrameEncoder: AnyObject {
  /// Takes in what changed since this encoder's last frame. All workers do this at once.
  func update(from bitmap: Bitmap, damage: Damage) throws
  /// Writes the frame. For an ordered sink, workers take turns.
  func write(frame: Int) throws
}
