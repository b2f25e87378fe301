import Foundation
import TextEffects

/// Its data is of a type that TextEffects does not know.
struct Slide: TextRenderer {
  var animatableData: CGFloat

  func draw(layout: Text.Layout, in context: inout GraphicsContext) {
    let box: Rect = layout[0].typographicBounds.rect
    context.translateBy(x: box.width * animatableData, y: 0)
    context.draw(layout[0])
  }
}

// Foundation's own ICU is used beside ours.
let text = Text(1234.formatted(.number.locale(Locale(identifier: "de"))))
let frames = try Clip(text, width: 200, height: 100, duration: 1)
  .textRenderer(from: Slide(animatableData: 0), to: Slide(animatableData: 1), animation: .smooth)
  .frames()
guard try frames.pixels(ofFrame: 0) != frames.pixels(ofFrame: 9), frames.warnings.isEmpty else {
  print("check-library: a renderer whose data is a CGFloat does not move")
  exit(1)
}
