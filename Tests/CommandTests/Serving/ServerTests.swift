import Testing

@testable import ShellSupport
@testable import TestSupport

/// `textfx serve`, on loopback.
@Suite struct ServerTests {
  private static let key = "export TEXTFX_SERVE_KEY=0123456789abcdef0123456789abcdef"
  private static let scene = """
    {version: 2, size: '240x120', duration: '{{seconds}}', fps: 10, background: '{{ground}}',
     vars: {seconds: 2, ground: 'navy', font: '', motion: 'fade', photo: '', logo: ''},
     layers: [{image: '{{photo}}', height: 20, valign: 'top'}, {image: 'secret/{{logo}}', when: 'logo'},
       {text: '{{title|markup}}', font: '{{font}}', 'font-size': 20, effect: '{{motion}}'}]}
    """

  /// The start of a script. It has the server's `$url`, and `get` and `status` for a path.
  private static func serving(_ flags: String) -> String {
    """
    unset {http,https,all,no}_proxy {HTTP,HTTPS,ALL,NO}_PROXY
    TEXTFX_CACHE=$PWD/cache textfx serve \(flags) > url 2> log &
    server=$!
    trap 'kill $server 2> /dev/null || true' EXIT
    until [ -s url ]; do kill -0 $server; sleep 0.05; done
    url=$(sed 's|/$||' url)
    get() { curl -sSg --path-as-is "$url$1" "${@:2}"; }
    status() { get "$@" -o body -w '%{http_code} '; }

    """
  }

  private func makeWorkspace() throws -> Workspace {
    let workspace = try Workspace()
    try workspace.write("card.json", Self.scene)
    return workspace
  }

  @Test func itGivesTheBytesOfRender() throws {
    let workspace = try makeWorkspace()
    try workspace.text(
      Self.serving("--scene card.json --size 240x120,160x160") + """
        for ending in png jpg gif svg; do
          textfx render --scene card.json --size 160x160 --set 'title=Café <&> 1+1' --quiet -o a.$ending
          get "/card.$ending?title=Caf%C3%A9+%3C%26%3E%201%2B1&size=160x160" | cmp - a.$ending
        done
        for ending in png jpg; do
          textfx render --scene card.json --size 160x160 --set 'title=Café <&> 1+1' -o - --format $ending --at rest |
            cmp - a.$ending
        done
        """)
    #expect(
      workspace.names().sorted() == ["a.gif", "a.jpg", "a.png", "a.svg", "card.json", "log", "url"])
  }

  @Test func repliesSayHowLongTheyHold() throws {
    let output = try makeWorkspace().text(
      Self.serving("--scene card.json --scene timer") + """
        header() { get "$1" -I | tr -d '\\r' | sed -n "s/^$2: //p"; }
        header '/card.png?title=A' Cache-Control
        header '/timer.gif?until=2040-01-01' Cache-Control
        tag=$(header '/card.png?title=A' ETag)
        for title in A B; do status "/card.png?title=$title" -H "If-None-Match: $tag"; done
        """)
    #expect(output == "public, max-age=86400\nno-store\n304 200")
  }

  @Test func aRequestNamesNothingAndEndsNothing() throws {
    let workspace = try makeWorkspace()
    let refused =
      [
        "photo=card.json", "logo=a.png", "font=Inter", "motion=wave", "ground=shader(aurora)",
        "ground=a.png",
        "photo=$url/healthz", "other=1", "title=B", "size=1x1", "seconds=9999", "seconds=%ff",
        "seconds=%",
      ].map { "/card.gif?title=A&\($0)" } + [
        "/card.png?title=[a]{font=Inter}", "/card.png?title=[a]{effect=wave}", "/card.png",
        "/card.png?title=$(printf %09000d 1)",
      ]
    let statuses = try workspace.text(
      Self.serving("--scene $PWD/card.json")
        + refused.map { "status \"\($0)\"; cat body >> bodies\n" }.joined() + """
          echo
          for path in /nothing.png /card.mp4 /../card.json /%0A::error.png /healthz '/card.png?title=A'; do status $path; done
          status /healthz -X POST
          status '/card.png?title=A' -H 'Host: example.com'
          """)
    #expect(
      statuses == String(repeating: "400 ", count: refused.count)
        + "\n404 404 404 404 200 200 405 403")
    let bodies = try workspace.text("jq -r '.findings[] | .message, .fix' bodies")
    #expect(!bodies.contains(workspace.path) && !bodies.contains("secret"))
    #expect(try workspace.text("grep -vc '^textfx: ' log || true") == "0")
  }

  @Test func aFaultOfTheSceneShowsNoPath() throws {
    let workspace = try makeWorkspace()
    let reply = try workspace.text(
      Self.serving("--scene card.json --set \"photo=$PWD/my secret/gone.png\"")
        + "get '/card.png?title=A'")
    #expect(
      reply.contains("findings") && !reply.contains("secret") && !reply.contains(workspace.path))
  }

  @Test func withAKeyOnlySignedAddressesAreAnswered() throws {
    let statuses = try makeWorkspace().text(
      Self.key + "\n" + Self.serving("--scene card.json") + """
        signed() { echo "$1&sig=$(printf %s "$1" | openssl dgst -sha256 -hmac $TEXTFX_SERVE_KEY -r | cut -c 1-64)"; }
        good=$(signed '/card.png?title=A')
        status "$good"; status "$(textfx sign '/card.png?title=Zoë and I')"; status /healthz
        status "$(signed "/card.png?title=A&expires=$(($(date +%s) + 99))")"
        status "$(signed '/card.png?title=A&expires=1000')"
        status '/card.png?title=A'; status "${good/=A/=B}"; status "$good&ground=red"; status "${good%?}"
        status "$(textfx sign "/card.png?title=A&photo=$url/healthz")"; grep -c 'public' body
        """)
    #expect(statuses == "200 200 200 200 403 403 403 403 403 400 1")
  }

  @Test func aSignedPictureComesFromAnAllowedHost() throws {
    let statuses = try makeWorkspace().text(
      Self.key + "\n" + Self.serving("--scene card.json --allow-host 127.0.0.1 --jobs 2") + """
        inner=$url$(textfx sign '/card.png?title=A&ground=red')
        status "$(textfx sign "/card.png?title=B&photo=$(jq -rn --arg url "$inner" '$url | @uri')")"
        """)
    #expect(statuses == "200")
  }

  @Test(arguments: [
    ["textfx serve --scene timer --host 0.0.0.0", "Set TEXTFX_SERVE_KEY"],
    ["TEXTFX_SERVE_KEY=short textfx serve --scene timer", "needs 32"],
    ["textfx serve", "nothing to serve"],
    ["textfx serve --scene timer --brand gone.json", "gone.json"],
    ["textfx sign /a.png", "no key"],
  ])
  func itRefusesToStartWrong(row: [String]) throws {
    try Workspace().run(row[0]).expectFailure(status: 2, saying: row[1])
  }

  @Test func slowClientsAFullQueueAndSIGTERM() throws {
    let workspace = try Workspace()
    try workspace.write(
      "slow.json",
      "{version: 2, size: '320x180', duration: 2, background: 'shader(aurora)', layers: [{text: '{{n}}'}]}"
    )
    let output = try workspace.text(
      Self.serving("--scene slow.json --jobs 1") + """
        /usr/bin/python3 -B '\(projectRoot)/Tests/Fixtures/crowd.py' $url/ $server
        wait $server
        """)
    #expect(output == "200\n['200', '503 after 1'] True")
  }

  @Test func aRequestGetsNoSamplesAndIsToldHowToEncode() throws {
    let workspace = try Workspace()
    let output = try workspace.text(
      Self.serving("--scene timer") + """
        status /timer.png
        get '/timer.png?until=2040-01-01T00:00+02:00' | jq -r '.findings[0].fix'
        """)
    #expect(output.hasPrefix("400 ") && output.contains("%2B"))
    try workspace.run("\(Self.key); textfx sign '/a.png?title=C++ tips'").expectFailure(
      status: 2, saying: "%2B")
  }

  @Test func theScenesOwnSpansMayNameFonts() throws {
    let workspace = try Workspace()
    try workspace.write(
      "s.json",
      #"{version: 2, size: '240x120', layers: [{text: '[{{a}}]{font="Noto Serif"}', markup: true}]}"#
    )
    #expect(try workspace.text(Self.serving("--scene s.json") + "status '/s.png?a=Hi'") == "200")
  }
}
