/// A transcript with the style that follows its speech: what a captions layer shows.
package struct Captions: Sendable {
  package let transcript: Transcript
  /// The caption style's animators.
  package let recipe: any EffectRecipe
  /// The values of the style's parameters.
  package var arguments: [String: Located<String>] = [:]
  /// The most words on a page.
  package var mostWords = 12
  /// The seconds by which the captions come later than the transcript says.
  package var offset = 0.0

  package init(transcript: Transcript, recipe: any EffectRecipe) {
    self.transcript = transcript
    self.recipe = recipe
  }
}
