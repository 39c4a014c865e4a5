// The deck maker's words: English, Spanish, French, German, Portuguese.

/** @satisfies {Record<string, import("../../../web/static/language.js").Phrase>} */
export const WORDS = {
  title: ["Your own cards", "Tus propias cartas", "Vos propres cartes", "Eigene Karten", "As suas cartas"],
  invitation: [
    "Drop photos here, or type some words. They never leave this device.",
    "Suelta aquí unas fotos, o escribe unas palabras. Nunca salen de este aparato.",
    "Déposez des photos ici, ou tapez des mots. Rien ne quitte cet appareil.",
    "Zieh Fotos hierher oder tipp Wörter ein. Sie verlassen dieses Gerät nie.",
    "Largue aqui fotografias, ou escreva palavras. Nunca saem deste aparelho.",
  ],
  name: ["The deck’s name", "Nombre de la baraja", "Nom du paquet", "Name des Stapels", "Nome do baralho"],
  usualName: ["Deck {}", "Baraja {}", "Paquet {}", "Stapel {}", "Baralho {}"],
  words: [
    "Words, numbers or pairs, one to a line",
    "Palabras, números o parejas, uno por línea",
    "Mots, nombres ou paires, un par ligne",
    "Wörter, Zahlen oder Paare, eins pro Zeile",
    "Palavras, números ou pares, um por linha",
  ],
  example: ["frog\nduck\ncat = chat", "rana\npato\ngato = cat", "mare\ncanard\nchat = cat", "Frosch\nEnte\nKatze = cat", "sapo\npato\ngato = cat"],
  useWords: ["Use these words", "Usar estas palabras", "Prendre ces mots", "Diese Wörter nehmen", "Usar estas palavras"],
  choosePhotos: ["Choose photos", "Elegir fotos", "Choisir des photos", "Fotos wählen", "Escolher fotografias"],
  open: ["Open a saved deck", "Abrir una baraja guardada", "Ouvrir un paquet enregistré", "Gespeicherten Stapel öffnen", "Abrir um baralho guardado"],
  play: ["Play {}", "Jugar a {}", "Jouer à {}", "{} spielen", "Jogar {}"],
  save: ["Save as a file", "Guardar en un archivo", "Enregistrer en fichier", "Als Datei speichern", "Guardar num ficheiro"],
  remove: ["Remove", "Quitar", "Retirer", "Entfernen", "Remover"],
  sure: ["Remove {} from this device?", "¿Quitar {} de este aparato?", "Retirer {} de cet appareil ?", "{} von diesem Gerät entfernen?", "Remover {} deste aparelho?"],
  tooMany: [
    "There are {} photos, and a deck holds at most {}.",
    "Hay {} fotos, y en una baraja caben {} como mucho.",
    "Il y a {} photos, et un paquet en contient {} au plus.",
    "Das sind {} Fotos, und ein Stapel fasst höchstens {}.",
    "Há {} fotografias, e um baralho leva no máximo {}.",
  ],
  tooLarge: [
    "{} is larger than the limit of {} MB.",
    "{} supera el límite de {} MB.",
    "{} dépasse la limite de {} Mo.",
    "{} ist größer als die Grenze von {} MB.",
    "{} ultrapassa o limite de {} MB.",
  ],
  heic: [
    "{} is a HEIC photo, which this browser cannot read. Export it as a JPEG, or use Safari.",
    "{} es una foto HEIC, que este navegador no lee. Expórtala como JPEG, o usa Safari.",
    "{} est une photo HEIC, que ce navigateur ne lit pas. Exportez-la en JPEG, ou prenez Safari.",
    "{} ist ein HEIC-Foto, das dieser Browser nicht liest. Exportiere es als JPEG oder nimm Safari.",
    "{} é uma fotografia HEIC, que este navegador não lê. Exporte-a como JPEG, ou use o Safari.",
  ],
  noPicture: [
    "{} is damaged, or is not a picture that this browser reads. Save it as a JPEG.",
    "{} está dañado, o no es una imagen que este navegador lea. Guárdalo como JPEG.",
    "{} est abîmé, ou n’est pas une image que ce navigateur lit. Enregistrez-le en JPEG.",
    "{} ist beschädigt oder kein Bild, das dieser Browser liest. Speichere es als JPEG.",
    "{} está danificado, ou não é uma imagem que este navegador leia. Guarde-o como JPEG.",
  ],
};
