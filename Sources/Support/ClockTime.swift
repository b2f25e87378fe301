// Times written as hours, minutes and seconds.

extension Sequence<Double> {
  /// The seconds that these fields of a clock time come to. The last field is the seconds.
  package var clockSeconds: Double { reduce(0) { total, field in total * 60 + field } }
}

extension Int {
  /// Seconds as 00:01:02.
  package var clockText: String {
    let fields = [self / 3600, self / 60 % 60, self % 60]
    return fields.map { $0.padded(to: 2) }.joined(separator: ":")
  }
}

extension Double {
  /// Seconds in the unit that subtitle files count in.
  package var milliseconds: Int { Int((self * 1000).rounded()) }

  /// Seconds as 00:01:02, without their fraction.
  package var clockText: String { (milliseconds / 1000).clockText }

  /// Seconds as 00:01:02.500, with `point` before the thousandths.
  package func timestamp(point: Character = ".") -> String {
    "\(clockText)\(point)\((milliseconds % 1000).padded(to: 3))"
  }
}
