$|=1;sub v{my($t,$a);for(@_){$t+=/A/?$a=1:/^\d+/?$&:10}$z=$a&&$t<12;$t+10*$z}
do{@s=map{$r=$_;map"$r$_",S,H,D,C}(2..10,J,Q,K,A)x5;sub c{splice@s,rand@s,1}@p=(c,c);@d=(c,c);$u=v$d[0];
while(($p=v@p)<21){print"\nDealer: $d[0], ??\nPlayer: ",join(", ",@p)," = $p\nBest move: ",$p>($z?17+($u>8):$u>6?16:$u>3?11:12)?"STAND":"HIT","\n(1) hit (2) stand > ";last if<>==2;push@p,c}
if($p<21||$p==21&&@p>2){push@d,c while v(@d)<17}$d=v@d;
print"\nDealer: ",join(", ",@d)," = $d\nPlayer: ",join(", ",@p)," = $p\n",$p>21?"BUST":$p==21&&@p==2?"BLACKJACK":$d>21||$p>$d?"PLAYER WINS":$p<$d?"DEALER WINS":"PUSH","\nAgain (Y/N)? "}while<>=~/y/i
