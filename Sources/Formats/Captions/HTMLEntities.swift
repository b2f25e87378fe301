/// The character references of HTML that turn up in caption files and product feeds.
enum HTMLEntities {
  /// The names of U+00A0 to U+00FF, in order.
  private static let latin1 = """
    nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr
    deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest
    Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil
    Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml
    ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times
    Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig
    agrave aacute acirc atilde auml aring aelig ccedil
    egrave eacute ecirc euml igrave iacute icirc iuml
    eth ntilde ograve oacute ocirc otilde ouml divide
    oslash ugrave uacute ucirc uuml yacute thorn yuml
    """

  private static let others: [String: Unicode.Scalar] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'",
    "OElig": "Œ", "oelig": "œ", "Scaron": "Š", "scaron": "š",
    "ensp": "\u{2002}", "emsp": "\u{2003}", "thinsp": "\u{2009}",
    "zwnj": "\u{200C}", "zwj": "\u{200D}", "lrm": "\u{200E}", "rlm": "\u{200F}",
    "ndash": "–", "mdash": "—", "minus": "−",
    "lsquo": "‘", "rsquo": "’", "sbquo": "‚", "ldquo": "“", "rdquo": "”", "bdquo": "„",
    "lsaquo": "‹", "rsaquo": "›", "bull": "•", "hellip": "…", "prime": "′",
    "euro": "€", "trade": "™", "larr": "←", "rarr": "→", "hearts": "♥", "sung": "♪",
    "half": "½", "Yuml": "Ÿ", "fnof": "ƒ", "circ": "ˆ", "tilde": "˜", "Alpha": "Α",
    "Beta": "Β", "Gamma": "Γ", "Delta": "Δ", "Epsilon": "Ε", "Zeta": "Ζ", "Eta": "Η",
    "Theta": "Θ", "Iota": "Ι", "Kappa": "Κ", "Lambda": "Λ", "Mu": "Μ", "Nu": "Ν",
    "Xi": "Ξ", "Omicron": "Ο", "Pi": "Π", "Rho": "Ρ", "Sigma": "Σ", "Tau": "Τ",
    "Upsilon": "Υ", "Phi": "Φ", "Chi": "Χ", "Psi": "Ψ", "Omega": "Ω", "ohm": "Ω",
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "zeta": "ζ",
    "eta": "η", "theta": "θ", "iota": "ι", "kappa": "κ", "lambda": "λ", "mu": "μ",
    "nu": "ν", "xi": "ξ", "omicron": "ο", "pi": "π", "rho": "ρ", "sigmaf": "ς",
    "sigma": "σ", "tau": "τ", "upsilon": "υ", "phi": "φ", "chi": "χ", "psi": "ψ",
    "omega": "ω", "thetasym": "ϑ", "upsih": "ϒ", "piv": "ϖ", "hyphen": "‐", "dash": "‐",
    "dagger": "†", "Dagger": "‡", "permil": "‰", "Prime": "″", "oline": "‾", "frasl": "⁄",
    "image": "ℑ", "numero": "№", "weierp": "℘", "real": "ℜ", "alefsym": "ℵ", "frac13": "⅓",
    "frac23": "⅔", "frac18": "⅛", "uarr": "↑", "darr": "↓", "harr": "↔", "crarr": "↵",
    "lArr": "⇐", "uArr": "⇑", "rArr": "⇒", "dArr": "⇓", "hArr": "⇔", "forall": "∀",
    "part": "∂", "exist": "∃", "empty": "∅", "nabla": "∇", "isin": "∈", "notin": "∉",
    "ni": "∋", "prod": "∏", "sum": "∑", "lowast": "∗", "radic": "√", "prop": "∝",
    "infin": "∞", "ang": "∠", "cap": "∩", "cup": "∪", "int": "∫", "there4": "∴",
    "sim": "∼", "cong": "≅", "asymp": "≈", "ne": "≠", "equiv": "≡", "le": "≤",
    "ge": "≥", "sub": "⊂", "sup": "⊃", "nsub": "⊄", "sube": "⊆", "supe": "⊇",
    "oplus": "⊕", "otimes": "⊗", "perp": "⊥", "sdot": "⋅", "lceil": "⌈", "rceil": "⌉",
    "lfloor": "⌊", "rfloor": "⌋", "loz": "◊", "starf": "★", "star": "☆", "phone": "☎",
    "spades": "♠", "clubs": "♣", "diams": "♦", "check": "✓", "cross": "✗",
    "and": "∧", "or": "∨", "lang": "⟨", "rang": "⟩",
  ]

  private static let named: [String: Unicode.Scalar] = {
    var named = others
    let codes: ClosedRange<UInt8> = 0xA0...0xFF
    for (name, code) in zip(latin1.split(whereSeparator: \.isWhitespace), codes) {
      named[String(name)] = Unicode.Scalar(code)
    }
    return named
  }()

  /// The character for what stands between `&` and `;`, such as `eacute`, `#233` or `#xE9`.
  static func scalar(for reference: String) -> Unicode.Scalar? {
    guard reference.hasPrefix("#") else { return named[reference] }
    let code =
      if reference.lowercased().hasPrefix("#x") {
        UInt32(reference.dropFirst(2), radix: 16)
      } else {
        UInt32(reference.dropFirst(), radix: 10)
      }
    return code.flatMap(Unicode.Scalar.init)
  }
}
