import Motion
import Raster
import Support

/// A video to draw over, as it is shown: upright, with square pixels and at a steady rate.
package struct Footage: Sendable {
  private static let standardRates = [24, 25, 30, 48, 50, 60, 120].flatMap {
    [Fraction($0), Fraction($0 * 1000, over: 1001)]
  }
  private static let entries =
    "stream=index,codec_type,codec_name,width,height,r_frame_rate,avg_frame_rate,start_time,duration,nb_frames,pix_fmt,color_range,color_space,color_transfer,"
    + "sample_aspect_ratio:stream_side_data=rotation:stream_disposition=attached_pic:stream_tags=DURATION:format=start_time,duration"

  package let canvas: PixelRect
  package let frameRate: Fraction
  package let frameCount: Int
  package let sound: Sound?
  package let isHDR: Bool
  let path: String
  let ffmpeg: FFmpeg
  let stream: String
  /// Its frames come at uneven times.
  let isVariable: Bool
  private let matrix: String
  /// It is already what an MP4 is to hold.
  private let isPlainBT709: Bool
  /// How long after the file's start its first frame comes.
  private let lead: Double

  package init(path: String, ffmpeg: FFmpeg) throws {
    guard !PictureReader.extensions.contains(path.fileExtension) else {
      throw Problem("\(path.quoted) is a picture", remedy: .usePictureAsBackground)
    }
    let sections = try ffmpeg.probe(path, entries: Self.entries)
    func ratio(_ text: String?) -> Fraction? {
      let parts = (text ?? "").split { $0 == "/" || $0 == ":" }.compactMap { Int($0) }
      return parts.count == 2 && parts[0] > 0 && parts[1] > 0
        ? Fraction(parts[0], over: parts[1]) : nil
    }
    func number(_ section: [String: String]?, _ key: String) -> Double? {
      section?[key].flatMap { Double(decimal: $0) }
    }
    guard
      let video = sections.first(where: {
        $0["codec_type"] == "video" && $0["DISPOSITION:attached_pic"] != "1"
      }),
      let stored = number(video, "width"), let height = number(video, "height"), stored > 0,
      height > 0,
      let nominal = ratio(video["r_frame_rate"]) ?? ratio(video["avg_frame_rate"])
    else { throw Problem("\(path.quoted) has no video", remedy: .usePictureOrSoundElsewhere) }

    let width =
      ratio(video["sample_aspect_ratio"]).flatMap {
        $0.value == 1 ? nil : (stored * $0.value / 2).rounded() * 2
      }
      ?? stored
    let isTurned = abs((number(video, "rotation") ?? 0).remainder(dividingBy: 180)) > 45
    canvas = PixelRect(
      covering: Rect(
        x: 0, y: 0, width: isTurned ? height : width, height: isTurned ? width : height))
    // A variable-rate file may claim hundreds of frames a second. It gets the usual rate next above its average.
    let average = ratio(video["avg_frame_rate"]) ?? nominal
    let steady = Self.standardRates.filter { $0.value >= average.value * 0.995 }.min()
    frameRate =
      nominal.value <= 61 && nominal.value < 1.9 * average.value || nominal == average
      ? nominal : steady ?? average
    // Matroska keeps a stream's length in a tag, as hours:minutes:seconds.
    let tagged = video["TAG:DURATION"]?.split(separator: ":").reduce(0) {
      $0 * 60 + (Double(decimal: $1) ?? 0)
    }
    let lead = max(
      (number(video, "start_time") ?? 0) - (number(sections.last, "start_time") ?? 0), 0)
    guard
      let seconds = number(video, "duration")
        ?? (tagged ?? number(sections.last, "duration")).map({ $0 - lead })
    else {
      throw Problem(
        "\(path.quoted) does not say how long it is",
        fix: "Rewrite it first: ffmpeg -i IN -c copy OUT.mkv.")
    }
    frameCount = max(Fraction(approximating: seconds).roundedProduct(with: frameRate), 1)
    let index = video["index"] ?? "0"
    // Matroska states one rate whatever its frames do, so they are counted.
    let counted =
      try video["nb_frames"] != nil
      ? nil
      : number(
        ffmpeg.probe(
          path, entries: "stream=nb_read_packets",
          options: ["-count_packets", "-select_streams", index]
        )
        .first, "nb_read_packets")
    isVariable = nominal != average || abs((counted ?? Double(frameCount)) - Double(frameCount)) > 1

    var sound = sections.first { $0["codec_type"] == "audio" }?["codec_name"].map {
      Sound(path: path, codec: $0, duration: seconds, isOriginal: true)
    }
    sound?.lead = lead
    isHDR = ["smpte2084", "arib-std-b67"].contains(video["color_transfer"])
    // Players take untagged high-definition video as BT.709, where ffmpeg would take it as BT.601.
    let space = video["color_space", default: "unknown"]
    matrix =
      space == "bt709" || (space == "unknown" && (stored >= 1280 || height > 576))
      ? "bt709" : "auto"
    isPlainBT709 =
      matrix == "bt709" && video["pix_fmt"] == "yuv420p" && video["color_range"] != "pc"
      && width == stored
    (self.path, self.ffmpeg, self.sound, self.lead, stream) = (path, ffmpeg, sound, lead, index)
  }

  /// ffmpeg's input and filters for `frames`, at the steady rate unless `keepsTimes`. They come as RGB, or else as BT.709.
  func decoding(_ frames: Range<Int>, asRGB: Bool, keepsTimes: Bool = false) -> (
    input: [String], filters: String
  ) {
    // Where frames are even, half a frame early finds the very frame.
    let skipped = isVariable ? 0 : frames.lowerBound
    let seek =
      skipped > 0
      ? ["-ss", (lead + frameRate.time(ofFrame: 2 * skipped - 1) / 2).text(places: 6)] : []
    let (start, end) = (
      frameRate.time(ofFrame: frames.lowerBound).text(places: 6),
      frameRate.time(ofFrame: frames.upperBound).text(places: 6)
    )
    // Rounding can leave the stream a frame or two short of its stated length.
    let timing =
      keepsTimes
      ? [
        "trim=start=\(start)" + (frames.upperBound < frameCount ? ":end=\(end)" : ""),
        "setpts=PTS-\(start)/TB",
      ]
      : [
        "fps=\(frameRate)", "tpad=stop=3:stop_mode=clone",
        "trim=start_frame=\(frames.lowerBound - skipped):end_frame=\(frames.upperBound - skipped)",
        "setpts=PTS-STARTPTS",
      ]
    let scale =
      "scale=\(canvas.width):\(canvas.height):in_color_matrix=\(matrix):flags=bicubic+accurate_rnd+full_chroma_int"
    let colors =
      asRGB
      ? [scale, "format=rgb24"]
      : (isPlainBT709 ? [] : [scale + ":out_color_matrix=bt709:out_range=tv"]) + [
        "format=yuv420p", "setsar=1",
      ]
    return (
      FFmpeg.localInputOnly + seek + ["-i", "file:\(path)"],
      (["setpts=PTS-STARTPTS"] + timing + colors).joined(separator: ",")
    )
  }
}
