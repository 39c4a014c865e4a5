// The page's own words: English, Spanish, French, German, Portuguese. The screens' are the firmware's.

/** @satisfies {Record<string, import("./language.js").Phrase>} */
export const WORDS = {
  // Buttons and places
  green: ["green triangle", "triángulo verde", "triangle vert", "grünes Dreieck", "triângulo verde"],
  blue: ["blue circle", "círculo azul", "rond bleu", "blauer Kreis", "círculo azul"],
  purple: ["purple star", "estrella morada", "étoile violette", "lila Stern", "estrela roxa"],
  orange: ["orange square", "cuadrado naranja", "carré orange", "oranges Quadrat", "quadrado laranja"],
  up: ["up", "arriba", "haut", "hoch", "cima"],
  down: ["down", "abajo", "bas", "runter", "baixo"],
  hub: ["hub button: pause", "botón central: pausa", "bouton central : pause", "Mitteltaste: Pause", "botão central: pausa"],
  pad: ["Pad {}", "Mando {}", "Manette {}", "Pad {}", "Comando {}"],
  pond: ["The pond", "El estanque", "La mare", "Der Teich", "O lago"],
  peek: ["Show my cards", "Ver mis cartas", "Voir mes cartes", "Meine Karten zeigen", "Ver as minhas cartas"],
  sound: ["Sound", "Sonido", "Son", "Ton", "Som"],
  full: ["Full screen", "Pantalla completa", "Plein écran", "Vollbild", "Ecrã inteiro"],
  menu: ["For grown-ups", "Para mayores", "Pour les adultes", "Für Erwachsene", "Para adultos"],
  holdMenu: ["Grown-ups: hold this button for two seconds.", "Mayores: mantened pulsado este botón dos segundos.", "Adultes : maintenez ce bouton deux secondes.", "Erwachsene: diese Taste zwei Sekunden halten.", "Adultos: mantenham este botão durante dois segundos."],
  close: ["Close", "Cerrar", "Fermer", "Schließen", "Fechar"],
  language: ["Language", "Idioma", "Langue", "Sprache", "Idioma"],
  speech: ["Read the game aloud", "Leer el juego en voz alta", "Lire le jeu à voix haute", "Das Spiel vorlesen", "Ler o jogo em voz alta"],

  // Hints
  starting: ["Filling the pond…", "Llenando el estanque…", "La mare se remplit…", "Der Teich füllt sich…", "A encher o lago…"],
  sitByKey: ["Press {} to take a seat", "Pulsa {} para sentarte", "Appuie sur {} pour prendre place", "Drück {}, um mitzuspielen", "Carrega em {} para te sentares"],
  sitByTouch: ["Tap a button to take a seat", "Toca un botón para sentarte", "Touche un bouton pour prendre place", "Tipp auf eine Taste, um mitzuspielen", "Toca num botão para te sentares"],
  sitLater: ["You can join when this game is over", "Podrás jugar cuando acabe esta partida", "Tu pourras jouer après cette partie", "Nach diesem Spiel kannst du mitmachen", "Podes entrar quando este jogo acabar"],
  playByKey: ["Play with {} or click what you see", "Juega con {} o haz clic en lo que ves", "Joue avec {} ou clique sur ce que tu vois", "Spiel mit {} oder klick an, was du siehst", "Joga com {} ou clica no que vês"],
  playByMouse: ["Click what you see", "Haz clic en lo que ves", "Clique sur ce que tu vois", "Klick an, was du siehst", "Clica no que vês"],
  playByTouch: ["Tap what you see", "Toca lo que ves", "Touche ce que tu vois", "Tipp an, was du siehst", "Toca no que vês"],
  playCovered: ["Tap your cards to see them", "Toca tus cartas para verlas", "Touche tes cartes pour les voir", "Tipp auf deine Karten, um sie zu sehen", "Toca nas tuas cartas para as veres"],
  botsPlay: ["Bots are playing", "Juegan los robots", "Les robots jouent", "Die Roboter spielen", "Os robôs estão a jogar"],
  holdToPause: ["Holding {} pauses", "Mantén {} para pausar", "Maintiens {} pour la pause", "{} halten: Pause", "Mantém {} para pausar"],
  paused: ["Paused", "Pausa", "Pause", "Pause", "Pausa"],
  pausedByHub: ["Paused. Press {} to go on", "Pausa. Pulsa {} para seguir", "Pause. Appuie sur {} pour continuer", "Pause. Weiter mit {}", "Pausa. Carrega em {} para continuar"],
  inMenu: ["Choose the picture that you want", "Elige el dibujo que quieras", "Choisis l’image que tu veux", "Wähl das Bild, das du möchtest", "Escolhe a imagem que queres"],
  asleep: ["The screens are asleep. Press any button", "Las pantallas duermen. Pulsa un botón", "Les écrans dorment. Appuie sur un bouton", "Die Bildschirme schlafen. Drück eine Taste", "Os ecrãs estão a dormir. Carrega num botão"],

  // Phones as pads
  scan: ["Scan a code with a phone on the same Wi-Fi", "Escanea un código con un móvil en la misma wifi", "Scanne un code avec un téléphone sur le même Wi-Fi", "Scanne einen Code mit einem Handy im selben WLAN", "Lê um código com um telemóvel na mesma rede Wi-Fi"],
  scanBigScreen: ["Scan a code on the big screen to get a pad.", "Escanea un código de la pantalla grande para tener un mando.", "Scanne un code sur le grand écran pour avoir une manette.", "Scanne einen Code auf dem großen Bildschirm.", "Lê um código no ecrã grande para teres um comando."],
  onPhones: ["Play on your phones", "Jugad en vuestros móviles", "Jouez sur vos téléphones", "Spielt auf euren Handys", "Joguem nos vossos telemóveis"],
  fairness: ["Network delay counts in a race", "El retraso de la red cuenta en una carrera", "Le retard du réseau compte dans une course", "Die Verzögerung im Netz zählt beim Wettlauf", "O atraso da rede conta numa corrida"],
  delay: ["{} ms delay", "{} ms de retraso", "{} ms de retard", "{} ms Verzögerung", "{} ms de atraso"],
  newCode: ["New code", "Otro código", "Autre code", "Neuer Code", "Novo código"],
  code: ["QR code for pad {}. Opens the pad in a new tab.", "Código QR del mando {}. Lo abre en otra pestaña.", "Code QR de la manette {}. L’ouvre dans un autre onglet.", "QR-Code für Pad {}. Öffnet es in einem neuen Tab.", "Código QR do comando {}. Abre-o noutro separador."],
  connected: ["Connected", "Conectado", "Connecté", "Verbunden", "Ligado"],
  away: ["Waiting for the phone", "Esperando al móvil", "En attente du téléphone", "Warte auf das Handy", "À espera do telemóvel"],
  player: ["player", "jugador", "joueur", "Spieler", "jogador"],
  bot: ["bot", "robot", "robot", "Roboter", "robô"],

  // Why the server's table cannot be shown
  silent: [
    "The table is not answering. Trying again… Is Pondside still running?",
    "La mesa no responde. Reintentando… ¿Sigue abierto Pondside?",
    "La table ne répond pas. Nouvel essai… Pondside tourne-t-il encore ?",
    "Der Tisch antwortet nicht. Neuer Versuch… Läuft Pondside noch?",
    "A mesa não responde. A tentar de novo… O Pondside ainda está aberto?",
  ],
  crowded: [
    "Too many tabs show this table. Close some, then reload this one.",
    "Hay demasiadas pestañas con esta mesa. Cierra algunas y recarga esta.",
    "Trop d’onglets montrent cette table. Fermez-en, puis rechargez celui-ci.",
    "Zu viele Tabs zeigen diesen Tisch. Schließe einige und lade diesen neu.",
    "Há demasiados separadores com esta mesa. Feche alguns e recarregue este.",
  ],
  unknown: [
    "This code is used up: another phone has it, or a scanner app’s preview is still open. Close the preview and reload, or press New code on the big screen.",
    "Este código ya está usado: lo tiene otro móvil, o sigue abierta la vista previa del lector. Ciérrala y recarga, o pulsa Otro código en la pantalla grande.",
    "Ce code a déjà servi : un autre téléphone l’a pris, ou l’aperçu du lecteur est encore ouvert. Fermez-le et rechargez, ou appuyez sur Autre code sur le grand écran.",
    "Dieser Code ist verbraucht: Ein anderes Handy hat ihn, oder die Vorschau der Scanner-App ist noch offen. Schließe sie und lade neu, oder drück Neuer Code am großen Bildschirm.",
    "Este código já foi usado: outro telemóvel tem-no, ou a pré-visualização do leitor continua aberta. Feche-a e recarregue, ou carregue em Novo código no ecrã grande.",
  ],
  replaced: [
    "This pad is now open in another tab. Reload to bring it back here.",
    "Este mando está abierto en otra pestaña. Recarga para traerlo aquí.",
    "Cette manette est ouverte dans un autre onglet. Rechargez pour la ramener ici.",
    "Dieses Pad ist jetzt in einem anderen Tab offen. Lade neu, um es zurückzuholen.",
    "Este comando está aberto noutro separador. Recarregue para o trazer de volta.",
  ],
  freed: [
    "This pad was given a new code. Scan a code on the big screen.",
    "Este mando tiene un código nuevo. Escanea uno de la pantalla grande.",
    "Cette manette a un nouveau code. Scanne un code sur le grand écran.",
    "Dieses Pad hat einen neuen Code. Scanne einen auf dem großen Bildschirm.",
    "Este comando tem um código novo. Lê um código no ecrã grande.",
  ],

  // What a browser withholds
  noVoice: [
    "Nothing is read aloud: this device has no voice of its own for this language. Add one in its settings.",
    "No se lee en voz alta: este aparato no tiene voz propia para este idioma. Añade una en sus ajustes.",
    "Rien n’est lu à voix haute : cet appareil n’a pas de voix locale pour cette langue. Ajoutez-en une dans ses réglages.",
    "Es wird nichts vorgelesen: Das Gerät hat keine eigene Stimme für diese Sprache. Füge in den Einstellungen eine hinzu.",
    "Nada é lido em voz alta: este aparelho não tem voz própria para este idioma. Adicione uma nas definições.",
  ],
  noWakeLockOverHttp: [
    "The screen may go to sleep: browsers keep it awake only over HTTPS.",
    "La pantalla puede apagarse: el navegador solo la mantiene encendida con HTTPS.",
    "L’écran peut se mettre en veille : le navigateur ne le garde allumé qu’en HTTPS.",
    "Der Bildschirm kann ausgehen: Browser halten ihn nur über HTTPS wach.",
    "O ecrã pode desligar-se: o navegador só o mantém ligado com HTTPS.",
  ],
  noWakeLock: [
    "The screen may go to sleep: this browser will not keep it awake, perhaps to save the battery.",
    "La pantalla puede apagarse: este navegador no la mantiene encendida, quizá para ahorrar batería.",
    "L’écran peut se mettre en veille : ce navigateur ne le garde pas allumé, peut-être pour ménager la batterie.",
    "Der Bildschirm kann ausgehen: Dieser Browser hält ihn nicht wach, vielleicht um Akku zu sparen.",
    "O ecrã pode desligar-se: este navegador não o mantém ligado, talvez para poupar bateria.",
  ],
  noFullScreen: [
    "This browser gives pages no full screen. Add the page to the home screen instead.",
    "Este navegador no permite la pantalla completa. Añade la página a la pantalla de inicio.",
    "Ce navigateur ne permet pas le plein écran. Ajoutez plutôt la page à l’écran d’accueil.",
    "Dieser Browser erlaubt kein Vollbild. Leg die Seite stattdessen auf den Startbildschirm.",
    "Este navegador não permite ecrã inteiro. Adicione antes a página ao ecrã principal.",
  ],
};
