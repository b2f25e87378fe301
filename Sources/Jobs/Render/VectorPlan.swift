import Composer
import Media
import Rendering
import Support

/// Makes a clip ready for vector outputs, and says beforehand what they cannot express.
struct VectorPlan {
  let composed: ComposedScene
  let frames: Range<Int>

  /// The outputs are all ads, or none is.
  func export(for outputs: [Output]) throws -> VectorExport {
    let first = outputs[0]
    let scene = composed.scene
    try refuseVideo(in: first)
    let rest = first.format.vectorTraits?.isAd == true ? composed.closingMoment : scene.restMoment
    let export = try locating(at: first.place) { try scene.vectors(ofFrames: frames, rest: rest) }

    let warnings = composed.resources.warnings
    if scene.motionBlurSamples > 1 {
      warnings.add("vector formats have no motion blur, so they leave it out", at: first.place)
    }
    let lacksFilters = outputs.contains { $0.format.vectorTraits?.hasFilters == false }
    for use in export.features where lacksFilters || use.feature == .perspective {
      warnings.add(Self.warning(of: use))
    }
    return export
  }

  private func refuseVideo(in output: Output) throws {
    let fix = "Leave it out, or write a video, such as clip.mp4."
    let title = output.format.titleWithArticle
    if case .footage = composed.scene.background {
      throw Problem(
        "\(title) cannot hold the video that the clip is drawn over", fix: fix, at: output.place)
    }
    guard let video = composed.placedLayers.map(\.layer).first(where: { $0.kind == .video }) else {
      return
    }
    throw video.blamed(
      for: Problem("\(title) cannot hold the video layer \(video.name)", fix: fix, at: video.place))
  }

  private static func warning(of use: FeatureUse) -> Problem {
    let subject = use.layer?.name ?? "a transition"
    let place = use.layer?.place
    switch use.feature {
    case .perspective:
      return Problem(
        "\(subject) turns in perspective, which vector formats show as flat",
        fix: "Choose another effect, or write a video.", at: place)
    case .blur:
      return Problem(
        "\(subject) has a blur, a soft shadow or a glow, which some Lottie players draw sharp",
        fix: "Try it in your player, or leave that out.", at: place)
    case .blend:
      return Problem(
        "\(subject) has a blend mode, which some Lottie players ignore",
        fix: "Try it in your player, or leave that out.", at: place)
    }
  }
}
