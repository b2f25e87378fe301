import Typesetting

/// Advertising copy with words of usual lengths, in as many characters as are wanted.
struct OrdinaryText: Sendable {
  /// For a variable that nothing gives a value.
  static let standInLength = 12

  /// By language. They are model-written.
  private static let sentences: [Substring: String] = [
    "en": "Fresh ideas for your home and garden with free delivery on every order this weekend",
    "de": "Neue Ideen für Haus und Garten mit kostenloser Lieferung für jede Bestellung im Sommer",
    "fr": "Des idées nouvelles pour la maison et le jardin avec livraison offerte tout le week-end",
    "es": "Nuevas ideas para tu casa y tu jardín con envío gratis en todos los pedidos esta semana",
    "pt":
      "Novas ideias para sua casa e seu jardim com entrega grátis em todos os pedidos da semana",
    "it":
      "Nuove idee per la casa e il giardino con consegna gratuita su ogni ordine della settimana",
    "nl": "Nieuwe ideeën voor huis en tuin met gratis bezorging bij elke bestelling dit weekend",
    "sv": "Nya idéer för hem och trädgård med fri leverans på alla beställningar under helgen",
    "pl": "Nowe pomysły do domu i ogrodu z darmową dostawą każdego zamówienia w ten weekend",
    "tr": "Eviniz ve bahçeniz için yeni fikirler bu hafta sonu her siparişte ücretsiz teslimat",
    "vi": "Ý tưởng mới cho nhà và vườn của bạn với giao hàng miễn phí cho mọi đơn cuối tuần này",
    "id": "Ide baru untuk rumah dan taman Anda dengan pengiriman gratis untuk setiap pesanan",
    "ru": "Новые идеи для дома и сада с бесплатной доставкой каждого заказа в эти выходные",
    "uk": "Нові ідеї для дому та саду з безкоштовною доставкою кожного замовлення цього тижня",
    "el": "Νέες ιδέες για το σπίτι και τον κήπο με δωρεάν αποστολή σε κάθε παραγγελία σήμερα",
    "ar": "أفكار جديدة لمنزلك وحديقتك مع توصيل مجاني لكل طلب في نهاية هذا الأسبوع",
    "he": "רעיונות חדשים לבית ולגינה עם משלוח חינם בכל הזמנה בסוף השבוע הקרוב",
    "hi": "आपके घर और बगीचे के लिए नए विचार इस सप्ताह हर ऑर्डर पर मुफ़्त डिलीवरी के साथ",
    "th": "ไอเดียใหม่สำหรับบ้านและสวนของคุณ พร้อมจัดส่งฟรีทุกคำสั่งซื้อในสุดสัปดาห์นี้",
    "ja": "住まいと庭の新しいアイデアを今週末はすべてのご注文で送料無料でお届けします",
    "ko": "집과 정원을 위한 새로운 아이디어 이번 주말 모든 주문 무료 배송 혜택을 만나보세요",
    "zh": "为您的家和花园带来全新灵感本周末所有订单均可享受免费配送服务",
  ]
  /// For another language, one that is written alike.
  private static let languageOfScript: [Substring: Substring] = [
    "Cyrl": "ru", "Arab": "ar", "Hebr": "he", "Deva": "hi", "Hans": "zh", "Hant": "zh",
  ]

  private let characters: [Character]

  /// English stands in for a language whose script is not known here either.
  init(in language: Language?) {
    let subtags = language?.subtags ?? []
    let related = subtags.dropFirst().first.flatMap { Self.languageOfScript[$0] }
    let known = [subtags.first, related, "en"].lazy.compactMap { $0.flatMap { Self.sentences[$0] } }
    let sentence = known.first ?? ""
    characters = Array(sentence.contains(" ") ? sentence + " " : sentence)
  }

  /// `variant`, from 0 to 1, chooses where in the sentence it starts.
  func cut(to count: Int, variant: Double = 0) -> String {
    let near = Int(variant * Double(characters.count))
    let start = characters[..<near].lastIndex(of: " ").map { $0 + 1 } ?? near
    var text = (start..<start + count).map { characters[$0 % characters.count] }
    // A space at the end would not be drawn.
    if text.last == " " { text[count - 1] = characters[(start + count) % characters.count] }
    return String(text)
  }
}
