/// Paints frames, in any order, into one bitmap. It serves one thread.
package protocol FramePainter: AnyObject {
  var bitmap: Bitmap { get }

  /// Makes `bitmap` show `frame`, and returns what that changed.
  func paint(frame: Int) throws -> Damage
}

/// A background that differs in every frame.
package protocol BackdropSource: Sendable {
  /// Opaque, and as large as the canvas.
  func bitmap(forFrame frame: Int) throws -> Bitmap
}
