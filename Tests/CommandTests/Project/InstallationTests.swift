import Support
import Testing

@testable import ShellSupport
@testable import TestSupport

/// The packages, the install script and the shells' completions.
@Suite struct InstallationTests {
  @Test func thePackageWorksAwayFromTheCheckoutAndFromSwift() throws {
    let workspace = try Workspace()
    let result = try workspace.text(
      """
      '\(projectRoot)/scripts/package' dist >&2
      dpkg-deb --extract dist/textfx_*.deb root
      env -i PATH=/usr/bin:/bin root/usr/bin/textfx render --scene title-card --set title=Hi \
        --size 320x180 --quiet -o a.mp4
      ffprobe -v error -show_entries stream=codec_name,width -of csv=p=0 a.mp4
      ldd root/usr/bin/textfx | grep -ci swift || true
      """)
    #expect(result == "h264,320\n0")

    // Of the system, the tarball and the wheel take only the C and C++ runtimes.
    let portable = try workspace.text(
      """
      mkdir 'any folder'
      tar -xf dist/textfx-*.tar.gz --strip-components=1 -C 'any folder'
      \(Workspace.python) -m pip install --quiet --no-index --prefix wheel dist/*.whl
      test "$(stat -c %s dist/*.whl)" -lt 60000000
      for home in 'any folder' wheel; do
        ldd "$home/bin/textfx" | grep '=> /\\(usr/\\)\\?lib' | cut -d . -f 1 | tr -d '\\t' | sort | xargs
        "$home/bin/textfx" render Hi --size 320x180 --json -o a.gif | grep -c "$home/share/textfx/fonts"
      done
      test -s 'any folder/share/doc/textfx/licences/fonts-inter-variable'
      """)
    #expect(
      portable
        == Array(repeating: "libc libgcc_s libm libstdc++\n1", count: 2).joined(separator: "\n"))

    let needs = try workspace.text("dpkg-deb --field dist/*.deb Depends")
    let libraries = [
      "libharfbuzz", "libfreetype", "libicu", "libisal", "libzip", "libexpat", "libhyphen",
    ]
    for package in libraries + ["ffmpeg", "fonts-inter"] {
      #expect(needs.contains(package))
    }

    let manual = try workspace.text("MANWIDTH=200 man -l root/usr/share/man/man1/textfx.1.gz")
    #expect(manual.contains("--effect-duration TIME"))
    #expect(manual.contains("EXIT CODES"))
  }

  @Test func installingPutsEachFileInItsPlace() throws {
    let files = try Workspace().text(
      """
      '\(projectRoot)/scripts/install' --prefix 'my tools' >&2
      cd 'my tools'
      bin/textfx --version >&2
      find . -type f | LC_ALL=C sort
      """)
    let expected = """
      ./bin/textfx
      ./share/bash-completion/completions/textfx
      ./share/doc/textfx/copyright
      ./share/fish/vendor_completions.d/textfx.fish
      ./share/man/man1/textfx.1.gz
      ./share/zsh/site-functions/_textfx
      """
    #expect(files == expected)
  }

  /// Each completes `$line`. zsh does so only on a terminal.
  static let shells = [
    """
    source <(textfx completions bash)
    read -ra COMP_WORDS <<<"$line"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _textfx
    printf '%s\\n' "${COMPREPLY[@]}"
    """,
    """
    textfx completions fish > c.fish
    HOME=$PWD fish --no-config -c "source c.fish; complete -C '$line'"
    """,
    """
    textfx completions zsh > _textfx
    line=$line zsh -f -c '
      zmodload zsh/zpty
      zpty shell zsh -f
      zpty -w shell "fpath+=$PWD; autoload compinit; compinit -u -D; \
    textfx() { echo \\"<\\$*>\\"; }; echo RE\\\\ADY"
      zpty -r -m shell answer "*READY*"
      zpty -w shell "$line\t"
      zpty -r -m shell answer "*<*>*"
      echo ${answer##*<}'
    """,
  ]

  @Test(arguments: shells)
  func completionsKnowCommandsFlagsEffectsAndEasings(shell: String) throws {
    let workspace = try Workspace()
    let cases = [
      ("capt", "captions"),
      ("render Hi --effect-d", "--effect-duration"),
      ("render --effect typew", "typewriter"),
      ("batch a --easing ease-out-bo", "ease-out-bounce"),
      ("captions a --style kar", "karaoke"),
      ("effects typew", "typewriter"),
      ("render --wrap gre", "greedy"),
      ("batch row", "rows.csv"),
    ]
    for (typed, wanted) in cases {
      let offered = try workspace.text("touch rows.csv; line='textfx \(typed)'\n\(shell)")
      #expect(offered.contains(wanted), "\(typed)")
    }
  }
}
