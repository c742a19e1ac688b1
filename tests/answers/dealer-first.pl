$|=1;sub c{splice@s,rand@s,1}
sub u{$p=$d=0;$p+=$_ for@p;$d+=$_ for@d}
while(1){@s=(2..11,10,10,10)x20;@p=@d=();
$c=c;push@p,$c;u;$c=c;push@d,$c;u;$c=c;push@p,$c;u;say"D:$d[0]";say"P:$_"for@p;
while(u,$p<21){$h=$p<=($d>6?16:11+($d<4));say$h?hit:stand;defined($_=<STDIN>)||exit;chomp;last unless /h/;$c=c;push@p,$c;u;say"P:$c"}
u;$b=$p==21&&@p==2;
if($p<22&&!$b){while($d<18){$c=c;push@d,$c;u;say"D:$c"}}
$r=$p>21?-1:$b||$d>21?1:$p<=>$d;say+("push",won,lost)[$r];last}
