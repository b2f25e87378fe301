import Motion
import Platform
import Raster
import Support

/// Every format that ffmpeg encodes from full-colour frames.
final class VideoSink: FrameSink {
  let isOrdered = true
  private let output: Output
  private let task: ExportTask
  private let encoder: EncoderProcess

  init(_ output: Output, task: ExportTask, settings: ExportSettings) throws {
    (self.output, self.task) = (output, task)
    let source = task.source
    let pixels = source.overlay != nil ? "yuva420p" : output.kind == .mp4 ? "yuv420p" : "rgba"
    let target = output.kind == .mov ? "yuva444p10le" : source.isOpaque ? "yuv420p" : "yuva420p"
    let conversion =
      pixels == "rgba"
      ? "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp,format=\(target),"
      : ""
    encoder = try EncoderProcess(
      output, task: task, settings: settings, pixels: pixels,
      filters: output.isAnimatedPicture ? "null" : conversion + EncoderProcess.bt709,
      encoding: Self.encoding(for: output, source: source, settings: settings))
  }

  private static func encoding(for output: Output, source: FrameSource, settings: ExportSettings)
    -> [String]
  {
    let threads = ["-threads", "\(min(settings.encoderThreads ?? settings.jobs, 16))"]
    let tags = [
      "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range",
      "tv", "-metadata",
      "title=\(source.metadata)",
    ]
    let plays = "\(settings.plays ?? 0)"
    switch output.kind {
    case .mov:
      return tags + ["-c:v", "prores_ks", "-profile:v", "4444", "-vendor", "apl0"]
        + ["-qscale:v", settings.quality == .high ? "1" : "3", "-f", "mov"] + threads
    case .webm:
      let (crf, speed) =
        settings.quality == .high
        ? ("12", "2") : settings.quality == .standard ? ("20", "5") : ("34", "8")
      return tags + [
        "-c:v", "libvpx-vp9", "-b:v", "0", "-crf", crf,
      ]
        + ["-cpu-used", speed, "-row-mt", "1", "-auto-alt-ref", "0", "-f", "webm"] + threads
    case .apng:
      return [
        "-c:v", "apng", "-pix_fmt", source.isOpaque ? "rgb24" : "rgba", "-plays", plays, "-f",
        "apng",
      ]
    case .webp:
      // Text on flat colour is smaller lossless. `libwebp` without `_anim` would leave trails.
      let quality =
        output.reduction.level ?? (source.hasSmoothAreas && settings.quality != .high ? 90 : nil)
      return [
        "-c:v", "libwebp_anim", "-pix_fmt", "bgra", "-lossless", quality == nil ? "1" : "0",
        "-quality",
        "\(quality ?? 25)",
      ]
        + ["-compression_level", "2", "-loop", plays, "-f", "webp"]
    default:
      return tags + ["-c:v", "libx264"]
        + x264Tuning(for: output, source: source, quality: settings.quality)
        + threads + ["-chroma_sample_location", "center", "-movflags", "+faststart", "-f", "mp4"]
    }
  }

  private static func x264Tuning(for output: Output, source: FrameSource, quality: Quality)
    -> [String]
  {
    if let level = output.reduction.level { return ["-preset", "medium", "-crf", "\(level)"] }
    switch quality {
    case .draft: return ["-preset", "ultrafast", "-qp", "28"]
    case .high: return ["-preset", "slow", "-crf", "14"]
    case .standard where source.hasFootage: return ["-preset", "veryfast", "-crf", "18"]
    // A constant quantizer needs no look-ahead, which on mostly still frames costs more than the encoding itself.
    // The simplest motion search finds text as well.
    case .standard:
      return [
        "-preset", "veryfast", "-qp", "24", "-x264-params",
        "bframes=0:scenecut=0:weightp=0:me=dia:subme=1",
      ]
    }
  }

  func makeEncoder() -> any FrameEncoder {
    let source = task.source
    if let area = source.overlay?.area {
      return encoder.makeEncoder(YUVBuffer(canvas: area, hasAlpha: true))
    }
    // VP9 shares colour between neighbours, and editors scale ProRes with straight alpha.
    let underClear =
      output.kind == .webm || output.kind == .mov
      ? source.keyColors.first { $0.alpha > 0 } ?? .white : nil
    return encoder.makeEncoder(
      output.kind == .mp4
        ? YUVBuffer(canvas: source.canvas)
        : RGBABuffer(isOpaque: source.isOpaque, underClear: underClear))
  }

  func finish() throws -> OutputReport {
    let encoded = try encoder.finish()
    let (rate, count) = output.timing(of: task.source, frames: task.frames)
    if output.kind == .webp,
      !WebPFile(path: encoder.file.path).stretch(
        toMilliseconds: Int(rate.time(ofFrame: count) * 1000 + 0.5))
    {
      throw encoder.failure("the file is cut short, as on a full disk")
    }
    if output.kind == .apng,
      try !PNG.append(text: task.source.metadata, toFile: encoder.file.path, knownAs: output.path)
    {
      throw encoder.failure("the file is cut short, as on a full disk")
    }
    var report = output.report(
      of: task.source, frames: task.frames, bytes: Files.size(of: encoder.file.path) ?? 0)
    (report.frameCount, report.frameRate) = (
      encoded, Fraction(rate.numerator * encoded, over: rate.denominator * count)
    )
    return report
  }

  func commit() throws { try encoder.file.commit() }
  func abort() { encoder.abort() }
}
