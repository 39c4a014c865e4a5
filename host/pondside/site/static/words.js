// The words that only the site needs: English, Spanish, French, German, Portuguese.

/** @satisfies {Record<string, import("../../web/static/language.js").Phrase>} */
export const WORDS = {
  install: ["Add to the home screen", "Añadir a la pantalla de inicio", "Ajouter à l’écran d’accueil", "Zum Startbildschirm hinzufügen", "Adicionar ao ecrã principal"],
  oneFile: ["Save the table as one file", "Guardar la mesa en un archivo", "Enregistrer la table en un fichier", "Den Tisch als Datei speichern", "Guardar a mesa num ficheiro"],
  record: ["Save this game’s record", "Guardar el registro de la partida", "Enregistrer le relevé de la partie", "Das Spielprotokoll speichern", "Guardar o registo do jogo"],
  class: ["For teachers", "Para docentes", "Pour les enseignants", "Für Lehrkräfte", "Para professores"],
  flash: ["Put Pondside on a board", "Instalar Pondside en una placa", "Installer Pondside sur une carte", "Pondside auf eine Platine spielen", "Instalar o Pondside numa placa"],
  again: ["Start again", "Empezar de nuevo", "Recommencer", "Neu starten", "Recomeçar"],
  playHere: ["Play here", "Jugar aquí", "Jouer ici", "Hier spielen", "Jogar aqui"],
  otherTab: [
    "The table is now open in another tab.",
    "La mesa está abierta en otra pestaña.",
    "La table est ouverte dans un autre onglet.",
    "Der Tisch ist jetzt in einem anderen Tab offen.",
    "A mesa está aberta noutro separador.",
  ],
  badLink: [
    "This link has a mistake, so here is the lobby: {}.",
    "Este enlace tiene un error, así que esta es la sala de espera: {}.",
    "Ce lien contient une erreur, voici donc l’accueil : {}.",
    "Dieser Link hat einen Fehler, darum geht es zum Start: {}.",
    "Esta ligação tem um erro, por isso aqui está a sala de espera: {}.",
  ],
  lostGame: [
    "The game that was on could not be brought back.",
    "No se ha podido recuperar la partida en curso.",
    "La partie en cours n’a pas pu être reprise.",
    "Das laufende Spiel ließ sich nicht zurückholen.",
    "Não foi possível recuperar o jogo em curso.",
  ],
  noStorage: [
    "This browser refuses storage, or has none left. You can play, but settings and results will be gone when you leave.",
    "Este navegador no permite guardar datos, o no tiene espacio. Puedes jugar, pero los ajustes y resultados se perderán al salir.",
    "Ce navigateur refuse le stockage, ou n’a plus de place. On peut jouer, mais réglages et résultats seront perdus en partant.",
    "Dieser Browser erlaubt kein Speichern oder hat keinen Platz mehr. Spielen geht, aber Einstellungen und Ergebnisse gehen danach verloren.",
    "Este navegador não deixa guardar dados, ou não tem espaço. Pode jogar, mas as definições e os resultados perdem-se ao sair.",
  ],
  plainHttp: [
    "This address is plain HTTP. Browsers work offline, install a page and keep the screen awake only over HTTPS.",
    "Esta dirección es HTTP simple. El navegador solo funciona sin conexión, instala la página y mantiene la pantalla encendida con HTTPS.",
    "Cette adresse est en HTTP simple. Le navigateur ne fonctionne hors ligne, n’installe la page et ne garde l’écran allumé qu’en HTTPS.",
    "Diese Adresse ist einfaches HTTP. Offline spielen, installieren und den Bildschirm wach halten erlauben Browser nur über HTTPS.",
    "Este endereço é HTTP simples. O navegador só funciona sem rede, instala a página e mantém o ecrã ligado com HTTPS.",
  ],
  noOffline: [
    "The table will not work offline: this browser refuses to keep it, as in a private window.",
    "La mesa no funcionará sin conexión: este navegador no la guarda, como en una ventana privada.",
    "La table ne marchera pas hors ligne : ce navigateur refuse de la garder, comme en navigation privée.",
    "Der Tisch geht nicht offline: Dieser Browser behält ihn nicht, etwa in einem privaten Fenster.",
    "A mesa não vai funcionar sem rede: este navegador recusa guardá-la, como numa janela privada.",
  ],
  noStart: [
    "The table could not be loaded. Check the network, and that the browser is up to date. ({})",
    "No se ha podido cargar la mesa. Comprueba la red y que el navegador esté al día. ({})",
    "La table n’a pas pu être chargée. Vérifiez le réseau, et que le navigateur est à jour. ({})",
    "Der Tisch ließ sich nicht laden. Prüfe das Netz und ob der Browser aktuell ist. ({})",
    "Não foi possível carregar a mesa. Verifique a rede e se o navegador está atualizado. ({})",
  ],
  fault: [
    "The table has stopped on a fault. Settings and results are safe. ({})",
    "La mesa se ha parado por un fallo. Los ajustes y resultados están a salvo. ({})",
    "La table s’est arrêtée sur une erreur. Réglages et résultats sont intacts. ({})",
    "Der Tisch ist wegen eines Fehlers stehen geblieben. Einstellungen und Ergebnisse sind sicher. ({})",
    "A mesa parou por causa de um erro. As definições e os resultados estão a salvo. ({})",
  ],
};
