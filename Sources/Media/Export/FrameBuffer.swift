import Raster

/// A frame in an encoder's own pixel format. Only damaged parts are converted again.
protocol FrameBuffer: AnyObject {
  func update(from bitmap: Bitmap, damage: Damage) throws
  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws
}

/// Joins a buffer to whatever writes it.
final class BufferEncoder: FrameEncoder {
  private let buffer: any FrameBuffer
  private let send: (UnsafeRawBufferPointer, _ frame: Int) throws -> Void

  init(
    _ buffer: any FrameBuffer, send: @escaping (UnsafeRawBufferPointer, _ frame: Int) throws -> Void
  ) {
    (self.buffer, self.send) = (buffer, send)
  }

  func update(from bitmap: Bitmap, damage: Damage) throws {
    try buffer.update(from: bitmap, damage: damage)
  }
  func write(frame: Int) throws { try buffer.withBytes { try send($0, frame) } }
}
