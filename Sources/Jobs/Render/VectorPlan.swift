import Composer
import Export
import Platform
import Rendering
import Support

/// Makes a clip ready for vector outputs, and says beforehand what they cannot express.
struct VectorPlan {
  let composed: ComposedClip
  let frames: Range<Int>

  /// The outputs all have the same traits.
  func export(for outputs: [Output]) throws -> VectorExport {
    let first = outputs[0]
    let tree = composed.tree
    try refuseVideo(in: first)
    try outputs.forEach(Self.refuseToReplaceOtherJSON)
    let hasFilters = first.format.vectorTraits?.hasFilters == true
    let rest = first.format.isAd ? composed.closingMoment : tree.restMoment
    let export = try locating(at: first.place) {
      try tree.vectors(
        ofFrames: frames, rest: rest, concealing: composed.concealableTexts,
        hasPictures: composed.hasPictures, hasBlur: hasFilters)
    }

    let findings = composed.resources.findings
    for use in export.features where use.feature == .compositeRule || !hasFilters {
      findings.add(Self.problem(of: use))
    }
    if tree.motionBlurSamples > 1 {
      findings.note("vector formats have no motion blur, so they leave it out", at: first.place)
    }
    return export
  }

  private func refuseVideo(in output: Output) throws {
    let fix = "Leave it out, or write a video, such as clip.mp4."
    let title = output.format.titleWithArticle
    if case .footage = composed.tree.background {
      throw Problem(
        "\(title) cannot hold the video that the clip is drawn over", fix: fix, at: output.place)
    }
    guard let video = composed.placedLayers.map(\.layer).first(where: { $0.kind == .video }) else {
      return
    }
    throw video.blamed(
      for: Problem("\(title) cannot hold the video layer \(video.name)", fix: fix, at: video.place))
  }

  /// A Lottie's name ends as those of scenes and tables do, which nobody can render again.
  private static func refuseToReplaceOtherJSON(by output: Output) throws {
    guard output.path.fileExtension == "json" else { return }
    let old = Files.head(of: output.path, count: 1 << 16)
    guard !old.isEmpty else { return }
    let keysOfLottie = [#""fr""#, #""op""#]
    if keysOfLottie.allSatisfy({ old.firstRange(of: $0.utf8) != nil }) { return }
    throw Problem(
      "\(output.path.quoted) is there already, and is no Lottie",
      fix: "Write to another path, or remove it first.", at: output.place)
  }

  private static func problem(of use: FeatureUse) -> Problem {
    let subject = use.layer?.name ?? "a transition"
    let place = use.layer?.place
    switch use.feature {
    case .compositeRule:
      return Problem(
        "\(subject) has a blend mode, a threshold or an inverse layer clip that vector formats do not have",
        fix: "Use a mode that layers have too, or write a video.", at: place
      ).asError
    case .blend:
      return Problem(
        "\(subject) has a blend mode, which rlottie and lottie-web's canvas do not show",
        fix: "Leave that out, or write an SVG or a video.", at: place
      ).asError(.player)
    }
  }
}
