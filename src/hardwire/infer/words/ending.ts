import { Lexicon } from './lexicon.js';

/** Verbs that lose data with some objects only: closing an account does, and closing a ticket does not. */
export const ENDINGS = new Lexicon<'clear' | 'cancel' | 'close'>({
  clear: `clear, reset, clean, cleanup, wissen, zurücksetzen, bereinigen, aufräumen, réinitialiser, nettoyer, limpiar
    restablecer, limpar, redefinir, azzera, pulisci, opschonen, wyczyść, zresetuj, очистить, сбросить, очистити
    скинути, temizle, sıfırla, rensa, nollställ, クリア, リセット, 消す, 重置, 清理, 초기화, 지우기`,

  cancel: `*cancel*, abort, kill, annul*, anular, anuluj, disdici, storno, отмен*, скасув*, iptal, avboka, zrušit, キャンセル, 取り消
    取消, 취소`,

  close: `close, end, schließen, auflösen, beenden, fermer, cerrar, dar de baja, fechar, encerrar, chiudi, sluiten
    beëindig*, zamknij, закрыть, закрити, kapat, avsluta, 閉鎖, 关闭, 폐쇄`,

  nothing: 'cancellation policy, cancelled, canceled, end date',
});
