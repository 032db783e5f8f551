; The installer's own sentences. NSIS has the words for its buttons and headings.

!macro Sentence NAME SPANISH ENGLISH
  LangString ${NAME} ${LANG_SPANISHINTERNATIONAL} "${SPANISH}"
  LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
!macroend

!insertmacro Sentence Welcome \
  "Carioca se instalará solo para ti. No necesita internet ni permisos de administrador.$\n$\nSi ya lo tenías, se conservan tus partidas, tus reglas y tu gente.$\n$\nEs software libre. Su licencia y las de sus partes quedan en $INSTDIR\licenses." \
  "Carioca will be installed for you alone. It needs no internet and no administrator.$\n$\nIf you had it already, your games, rules and people are kept.$\n$\nIt is free software. Its licence and those of its parts will be in $INSTDIR\licenses."
!insertmacro Sentence Ready "Carioca está listo" "Carioca is ready"
!insertmacro Sentence WhatNext \
  "Su ícono está en el escritorio y en el menú Inicio.$\n$\nLa primera vez, Windows preguntará si «Python» puede usar la red. Permítelo, también en redes públicas: sin eso los celulares no pueden entrar." \
  "Its icon is on the desktop and in the Start menu.$\n$\nThe first time, Windows will ask whether “Python” may use the network. Allow it, on public networks too: otherwise phones cannot get in."
!insertmacro Sentence OpenNow "Abrir Carioca ahora" "Open Carioca now"
!insertmacro Sentence About \
  "Abre una mesa de Carioca para jugar desde los celulares" \
  "Opens a Carioca table to play at from phones"
!insertmacro Sentence IsOpen \
  "Carioca está abierto, y hay que cerrarlo para seguir. Si hay una partida en juego, queda guardada." \
  "Carioca is open, and must close to go on. Any game in play is saved."
!insertmacro Sentence Closing "Cerrando Carioca..." "Closing Carioca..."
!insertmacro Sentence InUse \
  "Otro programa está usando los archivos de $INSTDIR. Ciérralo y reintenta, o reinicia el computador y vuelve a abrir el instalador. Tus partidas están a salvo." \
  "Another program is using the files in $INSTDIR. Close it and retry, or restart the computer and open the installer again. Your games are safe."
!insertmacro Sentence DataStays \
  "Se quitará el programa. Tus partidas, tus reglas y tu gente quedan en $LOCALAPPDATA\carioca, por si vuelves a instalarlo." \
  "The program will be removed. Your games, rules and people stay in $LOCALAPPDATA\carioca, in case you install it again."
!insertmacro Sentence OldWindows \
  "Carioca necesita Windows 10 o más nuevo." \
  "Carioca needs Windows 10 or newer."
