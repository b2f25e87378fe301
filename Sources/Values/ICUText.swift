internal import CICU

extension String {
  /// What a function of ICU writes. `write` returns the length, or -1 for no text.
  init(capacity: Int, writtenBy write: (UnsafeMutablePointer<UInt16>?, Int32) -> Int32) {
    self = withUnsafeTemporaryAllocation(of: UInt16.self, capacity: capacity) { units in
      let length = write(units.baseAddress, Int32(capacity))
      return String(decoding: units.prefix(Int(Swift.max(length, 0))), as: UTF16.self)
    }
  }
}

/// For a language without data, ICU would turn to the locale of the environment.
func localeWithData(_ locale: String) -> String {
  locale.withCString { String(cString: tfx_locale_or_english($0)) }
}
