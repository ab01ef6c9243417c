/** Words for operations that change nothing, and words that say nothing about the effect. */
export const READING_TERMS = {
  search: `*search*, *srch*, find, finder, filter*, look up, lookup, locate, seek, refine, query, browse, magnif*
    apply filter*, remove filter*, clear all filters, update results, new search, run search, submit search
    start search, show results, see results, *suche*, finden, filter anwenden, recherch*, cherch*, trouver, filtr*
    appliquer les filtres, busca*, busque*, encontrar, aplicar filtro*, pesquis*, procura*, cerca, ricerca, trova
    *zoek*, vind, vinden, szukaj*, wyszuk*, znajdź, *поиск*, найти, искать, ищем, фильтр*, подобрать, пошук*, знайти
    шукати, фільтр*, ara, arama, bul, sök*, hitta, søg, søgning, søge, søk*, hae, haku, etsi, hled*, vyhled*, hľad*, keres*, caută, căutare, căutați
    cari, tìm, αναζήτηση, търс*, חיפוש, חפש, *بحث*, تصفية, جستجو, खोज*, ค้นหา, 検索, 探す, さがす, 絞り込, 絞込
    搜索, 搜尋, 查找, 查询, 查詢, 筛选, 篩選, 搜一下, 검색, 찾기, 조회, 필터
    przefiltruj, відфільтрувати, süz, فلتر, フィルタ, 过滤, 過濾, 尋找`,

  view: `view, show, display, sort, order by, sort by, show create, explain, track parcel, track shipment
    track package, track my order, track order, compare, check availability, check status, check price*, check rates
    get directions, jump, go to page, next page, previous page, first page, last page, load more, details, history
    select data, run report, generate report, anzeigen, ansehen, zeigen, sortier*, vergleich*, verfügbarkeit
    afficher, voir, trier, compar*, consult*, disponibil*, ver, mostrar, ordenar por, exibir, mostra, visualizza
    ordina per, confronta, toon, tonen, bekijk*, weergeven, sorteer, sorteren, vergelijk*, pokaż, wyświetl, sortuj
    porównaj, показать, посмотреть, просмотр, сортир*, сравнить, показати, переглянути, сортув*, порівняти, göster
    görüntüle, listele, sırala, sorgula, sortera, jämför, zobrazit, عرض, فرز, 表示, 並び替え, 並べ替え, 比較
    visa alla, visa fler, visa mer, visa resultat, see, inspect, 查看, 显示, 顯示, 排序, 比较, 보기, 정렬, 查寻
    zobacz, anschauen, vedi, visualizar, просмотреть, перегляд, أظهر, استعراض, 檢視`,

  /** Usually reads, but an application may mean a change by them: "convert to mirror", "list for sale". */
  compute: `list, calculate, estimate, convert, translate, track, drukuj, afdrukken, stampa, imprim*, drucken, print
    validate, berechn*, umrechnen, calcul*, rastrear, calcola, bereken*, oblicz, рассчитать, отследить, hesapla
    beräkna, 計算, 计算, 계산, печать, yazdır, 印刷`,

  /** By GET, these only open a form. */
  edit: `edit, bearbeiten, éditer, editar, bewerken, edytuj, редактировать, редагувати, düzenle, redigera, تعديل
    編集, 编辑, 편집`,

  /** Reads even when pressed in a form that otherwise writes. */
  preview: `*preview*, export*, download*, diff, show changes, show differences, printable, print version
    print view, view changes, dump, dry run, *vorschau*, herunterladen, änderungen zeigen, aperçu, prévisualis*
    télécharger, vista previa, previsualiz*, descarg*, pré visualiz*, baixar, anteprima, esport*, scarica, voorbeeld
    voorvertoning, podgląd, eksport*, pobierz, предпросмотр, предварительный просмотр, экспорт*, скачать
    попередній перегляд, експорт*, önizle*, dışa aktar, indir, förhandsgransk*, förhandsvis*, ladda ner, náhled
    معاينة, تصدير, تنزيل, プレビュー, エクスポート, ダウンロード, 预览, 預覽, 导出, 匯出, 下载, 下載, 미리보기
    미리 보기, 내보내기, 다운로드
    podejrzyj, antevisão, descarregar, wijzigingen bekijken, 変更をプレビュー, 導出`,

  cancel: `cancel, back, go back, close, no, no thanks, never mind, nevermind, not now, dismiss, abort, return, keep it
    abbrechen, zurück, schließen, nein, annuler, retour, fermer, non, cancelar, volver, cerrar, voltar, fechar, não
    annulla, indietro, chiudi, annuleren, annuleer, terug, sluiten, nee, anuluj, wróć, wstecz, nie, отмена, отменить
    назад, закрыть, нет, скасувати, ні, iptal, vazgeç, geri, hayır, avbryt, tillbaka, nej, zrušit, إلغاء, رجوع
    キャンセル, 戻る, 閉じる, いいえ, 取消, 返回, 취소, 뒤로, 닫기`,

  /** Any form may say these. */
  proceed: `go, ok, okay, submit*, submit query, apply, open, use, done, enter, start, do it, button, btn, los
    anwenden, übernehmen, valider, appliquer, ir, aceptar, aplicar, vai, applica, ga, toepassen, zastosuj, ок
    применить, перейти, застосувати, tamam, uygula, verkställ, تطبيق, 適用, 提交, 应用, 적용`,

  onward: `continue, next, proceed, weiter, continuer, suivant, continuar, siguiente, próximo, continua, avanti
    verder, volgende, dalej, далее, продолжить, далі, devam, fortsätt, nästa, متابعة, 次へ, 下一步, 继续, 다음`,

  /** Joins two operations in one label. */
  and: `and, then, und, et, y, e, en, i, oraz, и, та, ve, och, して, 并, 並`,

  confirm: `confirm*, yes, i m sure, i am sure, i understand, bestätig*, ja, oui, sí, sim, conferma*, bevestig*
    potwierd*, vahvista, tak, подтвер*, да, підтверд*, так, onayla*, evet, bekräfta, تأكيد, نعم, はい, 確定, 確認, 确定, 确认, 확인`,

  /** Mutations elsewhere, but search forms say them too. */
  adjust: `update*, change, modify, set, select, choose, switch, refresh, reload, reset, clear, check, get
    aktualisieren, ändern, wählen, auswählen, zurücksetzen, actualiser, modifier, changer, mettre à jour
    réinitialiser, actualizar, cambiar, atualizar, alterar, aggiorna, modifica, cambia, bijwerken, wijzig*
    aktualizuj, zmień, обновить, изменить, выбрать, сбросить, оновити, змінити, güncelle, değiştir, uppdatera, ändra
    تحديث, 更新, 変更, 修改, 변경, 수정`,

  /** Many languages say this for "submit". */
  send: `send, *senden, abschicken, envoyer, enviar, invia, verzend*, verstu*, wyślij, отправить, надіслати
    відправити, gönder, skicka, odeslat, elküld*, إرسال, 送信, 发送, 送出, 보내기, 전송`,

  run: `run, execute*, exec, eval, run query, ausführen, exécuter, ejecutar, executar, esegui, uitvoeren, wykonaj
    выполнить, виконати, çalıştır, kör, utför, تنفيذ, 実行, 执行, 執行, 실행`,
} as const;
