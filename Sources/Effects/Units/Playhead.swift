import Motion

/// Where one unit is in its motion.
struct Playhead {
  /// From 0 to 1 through the unit's motion, or through one leg of it. Not eased.
  var progress = 1.0
  /// From 0 to 1 through the whole effect, one cycle of a loop, or a spoken word.
  var phase = 0.0
  /// On the way back of an autoreverse.
  var isReturning = false
  /// The seconds from 0 to 1, for springs.
  var window = 1.0
  var easing = Easing.linear
  var isEasingForced = false

  /// Makes the first half of the motion the way there, and the second the way back.
  mutating func foldIntoThereAndBack() {
    isReturning = progress > 0.5
    progress = 1 - abs(2 * progress - 1)
    window /= 2
  }

  /// `share` is the part of the motion that the curve takes up.
  func ease(_ amount: Double, with own: Easing? = nil, share: Double = 1) -> Double {
    let curve = isEasingForced ? easing : own ?? easing
    // The way back is 1 − f(t), not f(1 − t), so that it eases as the way there does.
    if isReturning { return 1 - curve.value(at: 1 - amount, window: window * share) }
    return curve.value(at: amount, window: window * share)
  }
}
