import Media
import Motion
import Raster
import Support

extension OutputReport {
  /// An entry of a report's `outputs`.
  package var json: JSON {
    [
      "path": .string(output.path), "format": .string(output.formatName),
      "width": .number(canvas.width),
      "height": .number(canvas.height),
      "fps": .number(frameRate.value), "frames": .number(frameCount),
      "duration": .number(frameRate.time(ofFrame: frameCount)), "bytes": .number(bytes),
    ]
  }
}
