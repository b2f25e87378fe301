extension OutputFormat {
  /// One PNG file.
  static let pngStill = OutputFormat(
    name: "png",
    title: "PNG",
    article: "a",
    kind: .still,
    endings: ["png"],
    // libpng needs the straight pixels whole, and room for all that they may compress to.
    workerBytesPerPixel: 8,
    makeSink: { job in try StillSink(job) { makeStillBuffer(for: job) } }
  )

  /// A PNG file for each frame.
  static let pngSequence = OutputFormat(
    name: "png",
    title: "PNG",
    article: "a",
    kind: .sequence,
    endings: ["png"],
    makeSink: { job in try SequenceSink(job) { makeSequenceBuffer(for: job) } }
  )

  /// The files of a PNG sequence, end to end.
  static let pngStream = OutputFormat(
    name: "png",
    title: "PNG",
    article: "a",
    kind: .stream,
    makeSink: { job in StreamSink(job) { makeSequenceBuffer(for: job) } }
  )
}

private func makeStillBuffer(for job: OutputJob) -> any FrameBuffer {
  let isFast =
    switch job.settings.quality {
    case .draft: true
    // Flat colour compresses well enough unfiltered.
    case .standard: !job.source.hasSmoothAreas
    case .high: false
    }
  return WholePNGBuffer(job.source, isFast: isFast)
}

private func makeSequenceBuffer(for job: OutputJob) -> any FrameBuffer {
  switch job.settings.quality {
  case .draft, .standard: StripPNGBuffer(job.source)
  case .high: WholePNGBuffer(job.source, isFast: false)
  }
}
