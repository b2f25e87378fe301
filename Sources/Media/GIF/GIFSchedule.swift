import Motion

/// Which frames of the source a GIF shows, and for how long.
struct GIFSchedule: Sendable {
  /// In hundredths of a second. Nil for a frame that is left out.
  let delay: @Sendable (_ frame: Int) -> Int?
}

extension GIFSchedule {
  /// At the output's rate.
  init(evenFor job: OutputJob) {
    self.init { frame in
      job.position(of: frame).map { Self.delay(at: $0, rate: job.timing.rate) }
    }
  }

  /// Rounds the times and not the delays, so that these add up to the duration.
  static func delay(at position: Int, rate: Fraction) -> Int {
    let period = Fraction(rate.denominator, over: rate.numerator)
    let start = Fraction(position * 100).roundedProduct(with: period)
    let end = Fraction((position + 1) * 100).roundedProduct(with: period)
    return end - start
  }
}
